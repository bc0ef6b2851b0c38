"""The few lines of a draft that most need an editor's look, and why. It judges only by what is published."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from redian.core.choices import Language
from redian.presentation.briefing.model import Briefing, Topic, shortened
from redian.reads.periods import Period
from redian.reads.reader import Reader, Row

_DOUBTS = {
    "higher count": (
        9,
        "{0}：本条写的是 {1}，另有标题写 {2}。",
        "{0}: this line says {1}, and another title says {2}.",
    ),
    "figures differ": (8, "标题与摘要的数字不一致。", "The headline and the summary give different figures."),
    "similar": (7, "与第 {0} 条相似，可能是同一件事。", "It is much like line {0}, and may be the same news."),
    "mixed": (6, "可能混入了别的事，如“{0}”。", "It may hold other news too, such as “{0}”."),
    "count changed": (5, "{0}各标题说法不一（{1}），请核对。", "{0} differs between titles ({1}). Check it."),
    "model": (4, "由 AI 撰写，请核对事实。", "A language model wrote it. Check its facts."),
    "routine": (3, "多为例行稿件，未必值得一读。", "It is mostly routine items, and may not be worth reading."),
    "one source": (2, "只有一个来源。", "It has only one source."),
    "no summary": (1, "没有摘要。", "It has no summary."),
}
"""Each doubt's weight, and its words in Chinese and in English."""
_OF_MOST = {
    "model": ("多数条目由 AI 撰写，请核对事实。", "A language model wrote most lines. Check their facts."),
    "one source": ("多数条目只有一个来源。", "Most lines have only one source."),
    "no summary": ("多数条目没有摘要。", "Most lines have no summary."),
}
"""These are said once if they hold for most lines, because they then single out none."""
_COUNTS = {"toll": ("死亡人数", "The toll"), "injured": ("受伤人数", "The number of injured")}
_LEAST_MARKED, _LINES_TO_A_MARK = 3, 4
_SIMILAR_SHARE, _LEAST_TITLES, _MIXED_SHARE = 0.4, 4, 0.4

_Doubt = tuple[str, tuple[object, ...]]


@dataclass(frozen=True)
class Doubts:
    whole: list[str]
    """What holds for the whole draft."""
    lines: dict[str, list[str]]
    """The reasons to look at each marked story, the gravest first."""


def doubts_about(reader: Reader, briefing: Briefing, period: Period | None, language: Language) -> Doubts:
    """Mark up to three lines, or a quarter of a long briefing's."""
    if not period:
        return Doubts([], {})
    topics, words = briefing.topics, language == "en"
    articles = _articles(reader, topics, period)
    found = {
        topic.story_id: [
            *_of_figures(topic, articles[topic.story_id], language),
            *_of_news(topic, articles[topic.story_id], topics[:place]),
            *_of_wording(topic, reader.home.settings.publish.texts),
        ]
        for place, topic in enumerate(topics)
    }
    counts = Counter(kind for doubts in found.values() for kind, _ in doubts)
    common = [kind for kind in _OF_MOST if counts[kind] > max(_LEAST_MARKED, len(topics) / 2)]
    own = {story: [doubt for doubt in doubts if doubt[0] not in common] for story, doubts in found.items()}
    # Weights are squared, so that several slight doubts do not outweigh a grave one.
    gravest = sorted(filter(own.get, own), key=lambda story: -sum(_DOUBTS[kind][0] ** 2 for kind, _ in own[story]))
    lines = {
        story: [
            str(_DOUBTS[kind][1 + words]).format(*values)
            for kind, values in sorted(own[story], key=lambda doubt: -_DOUBTS[doubt[0]][0])
        ]
        for story in gravest[: max(_LEAST_MARKED, len(topics) // _LINES_TO_A_MARK)]
    }
    return Doubts([_OF_MOST[kind][words] for kind in common], lines)


def _articles(reader: Reader, topics: Sequence[Topic], period: Period) -> dict[str, list[Row]]:
    query = """
        select story_id, title, is_reprint, is_routine from articles join story_days using (story_id, day)
        where day between $first and $last and list_contains($stories, story_id) and title is not null
        order by published_at, article_id
    """
    by_story = defaultdict(list)
    for row in reader.rows(query, first=period.first, last=period.last, stories=[topic.story_id for topic in topics]):
        by_story[row["story_id"]].append(row)
    return by_story


def _of_figures(topic: Topic, articles: Sequence[Row], language: Language) -> Iterator[_Doubt]:
    from redian.algorithms.text.figures import disagreements, figures_of, growing_counts  # Only drafts need these.

    told = growing_counts(topic.summary) | growing_counts(topic.headline)
    reported = [growing_counts(article["title"]) for article in articles]
    for measure in (measure for measure in _COUNTS if measure in told):
        name = _COUNTS[measure][language == "en"]
        values = sorted({int(counts[measure]) for counts in reported if measure in counts})
        if max(values, default=0) > told[measure]:
            yield "higher count", (name, int(told[measure]), max(values))
        elif len(values) > 1:
            yield "count changed", (name, " / ".join(map(str, values[-4:])))
    if disagreements(figures_of(topic.headline), figures_of(topic.summary)):
        yield "figures differ", ()


def _of_news(topic: Topic, articles: Sequence[Row], earlier: Sequence[Topic]) -> Iterator[_Doubt]:
    own = _pairs(topic.headline)
    for other in earlier:
        theirs = _pairs(other.headline)
        if len(own & theirs) > _SIMILAR_SHARE * min(len(own), len(theirs)):
            yield "similar", (other.number,)
            break
    titles = list(dict.fromkeys(article["title"] for article in articles if not article["is_reprint"]))
    told = own | _pairs(topic.summary)
    strays = [title for title in titles if _is_slight(_pairs(title) & told)]
    if len(titles) >= _LEAST_TITLES and len(strays) >= _MIXED_SHARE * len(titles):
        yield "mixed", (shortened(strays[0], 40),)
    if articles and all(article["is_routine"] for article in articles):
        yield "routine", ()
    if topic.source_count == 1:
        yield "one source", ()


def _of_wording(topic: Topic, has_texts: bool) -> Iterator[_Doubt]:
    if topic.has_model_words:
        yield "model", ()
    if has_texts and not topic.summary and topic.worded_by != "editor":
        yield "no summary", ()


def _is_slight(shared: set[object]) -> bool:
    """Say whether two texts share no more than one pair of characters. A longer Latin word is mostly a name."""
    return len(shared) <= 1 and not any(isinstance(one, str) and len(one) > 3 for one in shared)


def _pairs(text: str) -> set[object]:
    """Return a text's pairs of Chinese characters, and its Latin words."""
    from redian.algorithms.text.folding import fold

    folded = fold(text).lower()
    pairs = {pair for run in re.findall("[\u3400-\u9fff]+", folded) for pair in pairwise(run)}
    return {*pairs, *re.findall("[a-z]{2,}", folded)}
