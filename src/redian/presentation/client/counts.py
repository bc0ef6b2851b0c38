"""The sections of a client's report that count: by day, against the rivals, by outlet and by name."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from redian.presentation.briefing.model import shortened
from redian.presentation.client.document import LINK, TONE_COLOURS, Cell, Chart, Column, Section, Table
from redian.presentation.client.material import LONGEST_NAME, Material
from redian.reads import coverage
from redian.reads.outlets import CLASS_NAMES
from redian.reads.periods import Period, days_of
from redian.reads.reader import Row

_CHARTED_ROWS = 10
_TONE_COUNTS = [f"{tone}_count" for tone in TONE_COLOURS]


def volume(report: Material, periods: Sequence[Period]) -> Section:
    now, *others = (_every_day(report, period) for period in periods)
    rows: list[list[Cell]] = []
    for place in range(max(map(len, (now, *others)))):  # Two months may differ in length.
        day, *earlier = (days[place] if place < len(days) else {} for days in (now, *others))
        own = [day.get(name) for name in ("day", *_TONE_COUNTS, "article_count")]
        rows.append([*own, *(one.get(name) for one in earlier for name in ("day", "article_count"))])
    columns = [report.column("day", 14), *_tone_columns(report), report.column("articles")]
    note = report.say("volume note")
    if others:
        columns += [report.column("day before", 14), report.column("before", 14)]
        note += report.say("volume line")
    chart = Chart("days", _tones_from(1), line=6 if others else None)
    return Section(report.say("volume"), note, Table(columns, rows), chart)


def share_of_voice(report: Material, periods: Sequence[Period]) -> Section:
    lists = [report.request.watchlist, *report.request.against]
    by_period = [[report.totals(name, period) for name in lists] for period in periods]
    rows: list[list[Cell]] = [
        [report.title(name), own["article_count"], *(_share(one[place], one) for one in by_period), *_tone_counts(own)]
        for place, (name, own) in enumerate(zip(lists, by_period[0], strict=True))
    ]
    if len(lists) == 1 or not any(own["article_count"] for own in by_period[0]):
        rows = []
    shares = [report.column("share"), report.column("share before", 14)][: len(by_period)]
    columns = [report.column("subject", 24), report.column("articles"), *shares, *_tone_columns(report)]
    chart = Chart("bars", _tones_from(2 + len(shares)))
    return Section(report.say("voice"), report.say("voice note"), Table(columns, rows), chart)


def outlet_classes(report: Material) -> Section:
    """Count the articles by their outlets' class. There are no rows if none of the outlets has one."""
    classes = coverage.counts(report.about, "outlet_class").rows()
    classes.sort(key=lambda row: row["outlet_class"] == "unknown")
    rows: list[list[Cell]] = [
        [_class_name(report, row["outlet_class"]), row["outlet_count"], row["article_count"], *_tone_counts(row)]
        for row in classes
        if classes[0]["outlet_class"] != "unknown"
    ]
    columns = [report.column("class", 30), *map(report.column, ("outlets", "articles")), *_tone_columns(report)]
    return Section(report.say("classes"), report.say("media note"), Table(columns, rows), Chart("bars", _tones_from(3)))


def outlets(report: Material) -> Section:
    sites = coverage.counts(report.about, "site").rows()
    rows: list[list[Cell]] = [
        [report.outlet(row["site"]), row["article_count"], row["original_count"], *_tone_counts(row)]
        for row in sites[: report.lengths.counts]
    ]
    columns = [report.column("outlet", 30), *map(report.column, ("articles", "originals")), *_tone_columns(report)]
    chart = Chart("bars", _tones_from(3), most_rows=_CHARTED_ROWS)
    return report.section("media", report.say("media note"), Table(columns, rows), len(sites), chart)


def names(report: Material) -> Iterator[Section]:
    """Yield the section of the people, and that of the organisations."""
    named = coverage.names(report.about).rows()
    columns = [report.column("name", 30), *map(report.column, ("articles", "stories", "negative"))]
    for kind in ("person", "organisation"):
        own = [row for row in named if row["kind"] == kind]
        rows: list[list[Cell]] = [
            [shortened(row["name"], LONGEST_NAME), row["article_count"], row["story_count"], row["negative_count"]]
            for row in own[: report.lengths.counts]
        ]
        chart = Chart("bars", {1: LINK}, most_rows=_CHARTED_ROWS) if kind == "person" else None
        yield report.section(kind, report.say("names note", report.title()), Table(columns, rows), len(own), chart)


def _every_day(report: Material, period: Period) -> list[Row]:
    """Return the list's counts for each day of a period. A day without any news has none, which is not a zero."""
    zeros = dict.fromkeys([*_TONE_COUNTS, "article_count"], 0)
    by_day: dict[object, Row] = {day["day"]: zeros for day in days_of(report.reader, period) if day["article_count"]}
    about = coverage.articles(report.reader, period, report.request.watchlist)
    by_day |= {row["day"]: row for row in coverage.counts(about, "day").rows()}
    days = (period.first + timedelta(place) for place in range(period.length))
    return [by_day.get(day, {}) | {"day": day} for day in days]


def _class_name(report: Material, outlet_class: str) -> str:
    name = CLASS_NAMES[outlet_class][report.request.language != "zh"]
    return name[0].upper() + name[1:]


def _tone_columns(report: Material) -> list[Column]:
    return list(map(report.column, TONE_COLOURS))


def _tones_from(column: int) -> dict[int, str]:
    return dict(enumerate(TONE_COLOURS.values(), column))


def _tone_counts(row: Row) -> list[int]:
    return [row[name] for name in _TONE_COUNTS]


def _share(own: Row, everyone: Sequence[Row]) -> float | None:
    total = sum(row["article_count"] for row in everyone)
    return own["article_count"] / total if total else None
