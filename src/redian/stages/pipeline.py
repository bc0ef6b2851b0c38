"""All that a build does before it publishes, in order."""

from redian.stages.analysis import (
    articles,
    boards,
    catalog,
    categories,
    checks,
    documents,
    duplicates,
    events,
    extract,
    gathering,
    habits,
    hot,
    idf,
    lines,
    linking,
    mentions,
    placements,
    search_index,
    short_posts,
    stories,
    written,
)
from redian.stages.editing import covering
from redian.stages.engine.stage import Chore, Stage
from redian.stages.upkeep import answers, corrections, quotes, takedown

PIPELINE: tuple[Stage | Chore, ...] = (
    Chore(covering.note_as_last_built, task="extract"),
    extract.STAGE,
    catalog.STAGE,
    Chore(takedown.erase_if_placed, task="articles"),
    articles.STAGE,
    search_index.STAGE,  # Searches read a changed day in full until its index is renewed, so that comes early.
    documents.STAGE,
    gathering.STAGE,
    idf.STAGE,
    duplicates.STAGE,
    events.STAGE,
    linking.STAGE,
    placements.STAGE,
    Chore(covering.note_as_placed, task="stories"),
    Chore(takedown.erase_if_placed, task="stories"),
    Chore(answers.erase_answers, task="stories"),
    Chore(corrections.erase_quotes, task="stories"),
    habits.STAGE,
    lines.STAGE,
    stories.STAGE,
    short_posts.STAGE,
    hot.DAILY_STAGE,
    hot.WEEKLY_STAGE,
    written.DAILY_STAGE,
    written.WEEKLY_STAGE,
    categories.STAGE,
    mentions.STAGE,
    Chore(quotes.remove_quotes, task="boards"),
    boards.ENTRIES_STAGE,
    boards.LINKING_STAGE,
    checks.STAGE,
)
STAGES = tuple(one for one in PIPELINE if isinstance(one, Stage))
