"""Hot topics: every story of a day or a week, as it stood at the period's end, ranked and judged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.linear import path_of
from redian.algorithms.lines.dating import RELATIVE_DAY
from redian.algorithms.lines.verdicts import COMPARED, MODELS, verdicts
from redian.algorithms.text.vectors import Vectors
from redian.algorithms.topics.keywords import likeness_of, ranked_words, telling_keywords
from redian.core.arrays import rows_among
from redian.core.days import week_start
from redian.lake.tables import ARTICLES, EVENT_ARTICLES, HOT_DAILY, HOT_WEEKLY, KINDS, LINES, PLACEMENTS
from redian.stages.analysis import lines
from redian.stages.analysis.completeness import complete_days
from redian.stages.analysis.home_files import load_style
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, by_day, on, with_day
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Made, Stage


def _make_days(run: Sequence[Inputs]) -> Iterator[Made]:
    return _ranked(1, run, [inputs.read(LINES) for inputs in run])


def _make_weeks(run: Sequence[tuple[Inputs, Made]]) -> Iterator[Made]:
    return _ranked(7, [inputs for inputs, _ in run], [_lines_of_week(inputs, last) for inputs, last in run])


def _ranked(length: int, run: Sequence[Inputs], lines_of_periods: Sequence[pa.Table]) -> Iterator[Made]:
    """Rank each period of a run. In the queries, a period goes by its first day."""
    firsts, inputs = [step.day for step in run], Inputs.of_run(run)

    def stacked(parts: Iterable[pa.Table]) -> pa.Table:
        return pa.concat_tables(map(with_day, parts, firsts))

    columns = {PLACEMENTS: ["article_id", "source", "is_reprint", "story_id"], KINDS: ["kind"]}
    articles = stacked(step.lined_up(columns, step.reads[LINES]).drop_columns("day") for step in run)
    rankings = inputs.query(
        "ranking",
        heat=inputs.query("heat", articles=articles),
        lines=stacked(map(LINES.conform, lines_of_periods)),
        articles=articles,
        earlier=stacked(_period_before(length, step).select(["story_id"]) for step in run),
        top=inputs.settings.hot.top,
    )
    for step, ranking in zip(run, by_day(rankings, firsts), strict=True):
        yield [_judged(step, ranking)]


def _judged(inputs: Inputs, ranking: pa.Table) -> pa.Table:
    """The lines that are ranked stand side by side, so they get verdicts, and keywords that tell them apart."""
    ranked = ranking.filter(ranking["rank"].is_valid())
    if not len(ranked):
        return ranking
    words = words_of(inputs, ranked)
    found = verdicts(ranked.to_pylist(), likeness_of(words, COMPARED), pc.sum(ranking["article_count"]).as_py())
    is_minor, repeats = zip(*found, strict=True)
    telling = telling_keywords(ranked, words).to_pylist()
    keywords = list(map(inputs.once(load_style).keywords, telling, ranked["headline"].to_pylist()))
    for name, values in (("keywords", keywords), ("is_minor", is_minor), ("repeats", repeats)):
        field = ranked.schema.field(name)
        ranked = ranked.set_column(ranked.column_names.index(name), field, pa.array(values, field.type))
    return pa.concat_tables([ranked, ranking[len(ranked) :]])


def words_of(inputs: Inputs, ranked: pa.Table) -> Vectors:
    columns = {PLACEMENTS: ["story_id"], EVENT_ARTICLES: ["keywords", "weights"]}
    return ranked_words(ranked, inputs.lined_up(columns, inputs.reads[LINES]))


def _period_before(length: int, inputs: Inputs) -> pa.Table:
    """Return the stories of the articles that the trend compares with.

    A partial period is compared with the like part of the one before: the same sources, up to the same time.
    """
    days, is_partial = [day for day in inputs.reads[PLACEMENTS] if day < inputs.day], inputs.more
    if not is_partial or not days:
        return inputs.read_days(PLACEMENTS, "story_id", days=days)
    columns = {PLACEMENTS: ["story_id", "source"], ARTICLES: ["published_at"]}
    own, earlier = (inputs.lined_up(columns, period) for period in (inputs.reads[LINES], days))
    same_time = pc.max(own["published_at"]).as_py() - timedelta(length)
    return earlier.filter(pc.field("source").isin(own["source"].unique()) & (pc.field("published_at") <= same_time))


def _is_partial(length: int, build: Build, first: date) -> bool:
    return not build.remembered(complete_days).issuperset(build.window(first + timedelta(length - 1), length))


def _lines_of_week(inputs: Inputs, last: Sequence[pa.Table]) -> pa.Table:
    """Return the line of each story of a week.

    A story of one day keeps that day's line, unless the line says 今天 or the like. The others are worded anew.
    """
    days = inputs.read_days(LINES).drop_columns("day")
    words = pc.binary_join_element_wise(days["headline"], pc.binary_join(days["sentences"], ""), "")
    counted = days.select(["story_id"]).append_column("is_relative", pc.match_substring_regex(words, RELATIVE_DAY))
    counted = counted.group_by("story_id").aggregate([("is_relative", "any"), ("is_relative", "count")])
    anew = counted["story_id"].filter(pc.or_(counted["is_relative_any"], pc.greater(counted["is_relative_count"], 1)))
    if not len(anew):
        return days
    articles = [rows_among(lines.read_articles(inputs, [day]), "story_id", anew) for day in inputs.reads[LINES]]
    kept = days.filter(pc.invert(pc.is_in(days["story_id"], anew)))
    return pa.concat_tables([kept, lines.lines_of(inputs, pa.concat_tables(articles), is_dated=True, last=last)])


def _reads(length: int, build: Build, first: date) -> Reads:
    """Declare the days of the period, and those of the period before it, which the trend needs."""
    last = first + timedelta(length - 1)
    tables = (KINDS, EVENT_ARTICLES) if length == 1 else lines.TABLES
    compared = (PLACEMENTS, ARTICLES) if _is_partial(length, build, first) else (PLACEMENTS,)
    return on(build.window(last, length), LINES, *tables) | on(build.window(last, 2 * length), *compared)


def _plan(length: int, firsts: Callable[[Build], list[date]]) -> Daily:
    return Daily(
        partial(_reads, length),
        settings=["hot", "lines"],
        queries=["heat", "ranking"],
        files=lambda home: [*lines.files(home), *map(path_of, MODELS)],
        more=partial(_is_partial, length),
        days=firsts,
        length=length,
    )


def _mondays(build: Build) -> list[date]:
    return sorted(set(map(week_start, build.days)))


DAILY_STAGE = Stage(
    "hot_daily",
    9,
    (HOT_DAILY,),
    _plan(1, lambda build: build.days),
    _make_days,
    task="hot",
    libraries=FOLDING,
    is_portable=True,
)
WEEKLY_STAGE = Stage(
    "hot_weekly",
    13,
    (HOT_WEEKLY,),
    _plan(7, _mondays),
    _make_weeks,
    task="hot",
    libraries=FOLDING,
    is_portable=True,
    reuses_output=True,
)
