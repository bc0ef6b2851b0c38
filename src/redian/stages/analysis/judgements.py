"""The writer's stored judgements of mentions, and which article each still holds for. No model is called here."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

import pyarrow.compute as pc

from redian.lake.answers import ANSWERS, MENTION
from redian.lake.digests import digest
from redian.lake.index import read_index
from redian.stages.analysis.home_files import load_watchlists
from redian.stages.engine.build import Build
from redian.user_files.watchlists import Watchlist

_COLUMNS = ("answered_at", "asked_for", "first_day", "view", "article_ids", "content_hashes", "answer")


class Judgement(NamedTuple):
    watchlist: str
    articles: dict[str, str]
    """The content hash of each article that was asked about, by id."""
    duplicate_group_id: str
    is_about: bool
    tone: str | None
    grade: tuple[str, int] | None
    """The concern and the severity of bad news."""


def query_digest(watchlist: Watchlist) -> str:
    """Return what an answer is stored with, so that it falls when the list comes to mean something else."""
    return digest(watchlist.match, list(watchlist.subject_words))


def judgements_by_day(build: Build) -> dict[date, list[Judgement]]:
    """Return the judgements that may hold for each day, oldest first. A reprint may come days after its original."""
    if not build.lake.names(ANSWERS):
        return {}
    queries = {name: query_digest(own) for name, own in build.once(load_watchlists).items()}
    is_wanted = (pc.field("asked_for") == MENTION) & pc.field("answer").is_valid()
    by_day = defaultdict(list)
    for row in read_index(build.lake, ANSWERS, _COLUMNS).filter(is_wanted).sort_by("answered_at").to_pylist():
        said = json.loads(row["answer"])
        if said["query"] == queries.get(row["view"]):
            articles = dict(zip(row["article_ids"], row["content_hashes"], strict=True))
            grade = (said["concern"], said["severity"]) if said.get("concern") else None
            group = said["duplicate_group_id"]
            judgement = Judgement(row["view"], articles, group, said["is_about"], said["tone"], grade)
            for later in range(build.settings.duplicates.window_days + 1):
                by_day[row["first_day"] + timedelta(later)].append(judgement)
    return by_day


def standing(
    judgements: Sequence[Judgement], articles: Iterable[tuple[str, str, str]]
) -> dict[str, dict[str, Judgement]]:
    """Match judgements to articles, each an id, a content hash and a duplicate group. Return them by list and id."""
    hash_of, members = {}, defaultdict(list)
    for article_id, content_hash, group in articles:
        hash_of[article_id] = content_hash
        members[group].append(article_id)
    found: defaultdict[str, dict[str, Judgement]] = defaultdict(dict)
    for one in judgements:
        reprints = (other for other in members.get(one.duplicate_group_id, ()) if other not in one.articles)
        found[one.watchlist] |= dict.fromkeys(reprints, one)
    # An answer about the article itself counts for more than one about a copy.
    for one in judgements:
        found[one.watchlist] |= {own: one for own, asked in one.articles.items() if hash_of.get(own) == asked}
    return dict(found)
