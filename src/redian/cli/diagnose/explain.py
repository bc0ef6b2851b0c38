"""Why an article is in its group, event and story, or why it is missing."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.text.lexicon import is_bigram
from redian.algorithms.text.vectors import Vectors
from redian.cli.diagnose.explain_link import explain_link
from redian.core.arrays import Flags
from redian.core.ids import article_id
from redian.core.urls import canonical_url
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.sources import rules_of
from redian.lake.crawls import LINKS
from redian.lake.tables import ARTICLES, DUPLICATES, EVENT_ARTICLES, PLACEMENTS, REJECTS, STORY_LINKS, WHOLE
from redian.stages.analysis import events
from redian.stages.analysis.vectors import read_vectors
from redian.stages.editing.regrouping import regrouping
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import Found, find_article, row_of
from redian.user_files.rules import source_for

Line = tuple[str, str]
"""One line of an explanation: a label such as Event, and the words after it."""

_SHOWN_TERMS = 8


def explain(home: Home, url_or_id: str) -> Iterator[Line]:
    """Explain the article that has this URL or id, or whose imported row had this id."""
    build, found, wanted, url = _look_up(home, url_or_id)
    yield from _placed(build, found) if found else _missing(build, wanted, url)


def ids_of(home: Home, url_or_id: str) -> dict[str, str | None]:
    """Return the ids of an article and of its group, event and story. They are all None if it is missing."""
    build, found, _, _ = _look_up(home, url_or_id)
    ids = dict.fromkeys(("article_id", "duplicate_group_id", "event_id", "story_id"))
    if found:
        ids["article_id"] = found.article_id
        for table, name in ((DUPLICATES, "duplicate_group_id"), (PLACEMENTS, "event_id"), (PLACEMENTS, "story_id")):
            ids[name] = (row_of(build, table, found.day, found.article_id, name) or {}).get(name)
    return ids


def _look_up(home: Home, url_or_id: str) -> tuple[Build, Found | None, str, str | None]:
    """Return the lake as a build sees it, the article if it is there, the id that was sought, and its URL if given."""
    home.require_lake()
    build = Build(home)
    if not build.stamp(REJECTS, WHOLE) or not all(build.stamp(PLACEMENTS, day) for day in build.days):
        raise RedianError(f"{home.address} is not built; run `redian build` first")
    url = _canonical(home, url_or_id) if "://" in url_or_id else None
    wanted = article_id(url) if url else url_or_id
    return build, find_article(build, wanted) or (None if url else _find_imported(build, wanted)), wanted, url


def _canonical(home: Home, url: str) -> str:
    rules = rules_of(home)
    source = source_for(rules, url)
    spellings = [canonical_url(url), *([canonical_url(rules[source].rewritten(url))] if source else [])]
    return spellings[0] if find_article(Build(home), article_id(spellings[0])) else spellings[-1]


def _find_imported(build: Build, external_id: str) -> Found | None:
    ids = build.lake.read_many(ARTICLES, build.days, ["article_id", "external_id"])
    matches = ids.filter(pc.field("external_id") == external_id)["article_id"].to_pylist()
    if len(matches) > 1:
        raise RedianError(f"several sources have the id {external_id!r}; give one of {', '.join(matches)}")
    return find_article(build, matches[0]) if matches else None


def _missing(build: Build, wanted: str, url: str | None) -> Iterator[Line]:
    lake = build.lake
    for reject in (
        lake.read(REJECTS, WHOLE)
        .filter((pc.field("article_id") == wanted) | (pc.field("url") == (url or "")))
        .to_pylist()
    ):
        yield "Missing", f"rejected at {reject['stage']}: {reject['reason']} ({reject['location'] or reject['url']})"
        return
    if not url:
        yield "Missing", f"no article or reject has the id {wanted!r}"
    elif not (source := source_for(rules_of(build.home), url)):
        yield "Missing", "no rule names its host, and no import held it"
    elif url in lake.read_many(LINKS, lake.names(LINKS, source), ["url"])["url"].to_pylist():
        yield "Missing", f"a list of {source} linked to it, but it is not fetched and built yet; run `redian run`"
    else:
        yield "Missing", f"no list of {source} linked to it when crawled, and no import held it"


def _placed(build: Build, found: Found) -> Iterator[Line]:
    lake, settings, day = build.lake, build.settings, found.day
    articles, placements = lake.read(ARTICLES, day), lake.read(PLACEMENTS, day)
    row = pc.index(articles["article_id"], found.article_id).as_py()
    article, group = (table.slice(row, 1).to_pylist()[0] for table in (articles, lake.read(DUPLICATES, day)))
    local_time = article["published_at"].astimezone(settings.timezone)
    yield "Article", f"{article['article_id']}  {article['title']}"
    yield "", f"{article['source']}, {local_time:%Y-%m-%d %H:%M} (time from {article['date_origin']})"

    if group["overlap"] is None:
        yield "Group", f"an original: no article of the {settings.duplicates.window_days} days up to it has its text"
    else:
        original = f"{group['duplicate_group_id']} of {group['original_day']}"
        yield "Group", f"a reprint of {original}; they share {group['overlap']:.0%} of the shorter text"

    event_id, story_id = (placements[name][row].as_py() for name in ("event_id", "story_id"))
    others = pc.equal(placements["event_id"], event_id).to_numpy().sum() - 1
    yield "Event", f"{event_id}, with {others} other articles"
    clustered = lake.read(EVENT_ARTICLES, day, ["event_id"])["event_id"]
    clustered_id = clustered[row].as_py()
    in_event = pc.equal(clustered, clustered_id).to_numpy()
    if in_event.sum() - 1 != others:
        yield "", f"a split in corrections.yaml parts event {clustered_id}, in which it had {in_event.sum() - 1} others"
    if group["original_day"] < day:
        yield "", "a reprint of an earlier day's article follows its original, into its story too"
    else:
        yield from _compared(
            read_vectors(events.PLAN.inputs(build, day)),
            articles["title"],
            row,
            in_event,
            settings.events.threshold,
        )

    linked_id = (row_of(build, STORY_LINKS, day, clustered_id, "story_id") or {}).get("story_id", story_id)
    if linked_id == story_id:
        yield "Story", story_id
    elif any(
        merged.alias_id == linked_id and merged.into.article_id == story_id for merged in regrouping(build).merged
    ):
        yield "Story", f"{story_id}, into which corrections.yaml merges {linked_id}"
    else:
        yield "Story", f"{story_id}, after a split in corrections.yaml; without it, {linked_id}"
    yield from (("", line) for line in explain_link(build, day, clustered_id))


def _compared(
    vectors: Vectors, titles: pa.ChunkedArray, row: int, is_member: Flags, threshold: object
) -> Iterator[Line]:
    """Describe how like one row is to the rest of its cluster, and to the nearest row outside it."""
    own, others = vectors.matrix[row].toarray().ravel(), is_member.copy()
    others[row] = False
    if others.any():
        products = own * (others @ vectors.matrix) / others.sum()
        bigram = is_bigram(vectors.terms)
        best = [term for term in np.argsort(-products * ~bigram)[:_SHOWN_TERMS] if products[term] and not bigram[term]]
        terms = ", ".join(f"{vectors.terms[term]} {products[term]:.3f}" for term in best)
        yield "", f"average similarity to the rest {products.sum():.3f} (threshold {threshold})"
        yield "", f"from {terms or 'no word'}; title bigrams {products[bigram].sum():.3f}"
    outside = (vectors.matrix @ own) * ~is_member
    if outside.max() > 0:
        yield "", f"nearest outside it, at {outside.max():.3f} (threshold {threshold}): {titles[int(outside.argmax())]}"
