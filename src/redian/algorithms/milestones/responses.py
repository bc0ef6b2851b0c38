"""A story's main parties, and what each has said for itself."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from redian.algorithms.lines.sentences import has_paired_marks
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.reports import Row, folded_title, time_order
from redian.algorithms.milestones.speaking import RESPONDS, speech_in
from redian.algorithms.text.folding import fold

_MOST_NAMED, _MOST_PARTIES = 3, 6
_ARTICLES_A_PARTY = 4
"""So many of a party's articles have their texts read."""
_READ_CHARACTERS, _LONGEST_QUOTE, _SHORTEST_WORDS = 3000, 200, 4

_RESPONSE = re.compile(RESPONDS)
_MANNER = "再次?|最新|独家|紧急|正式|深夜|集体|发长?文|发布?|这样"
_RESPONDER = re.compile(rf"(?:^|[ ,:;!?])([^\W\d][\w·]{{1,9}}?)(?:方面|客服)?(?:{_MANNER})*(?:{RESPONDS})")
_NO_PARTY = re.compile(
    r"^(?:公司|官方|本人|当地|当事|涉事|相关|有关|权威|最新|独家|[双多各]方|多[家地]|平台|企业|[校院厂警]方|学校|医院|品牌|客服|工作人员|发)"
    r"|[的了被向就对与将未不已并称是在为后]|媒|专家|网友|律师|记者|人士|联合|要求|拒绝|公开|当庭|[没暂尚]|无$|\d"
)
_SILENCE = re.compile(r"(?:[暂尚仍均]?[未无不]|没有?|拒绝)(?:予|作出|做出)?(?:回应|回复|答复)")
_PAST = re.compile(r"曾|[当彼那]时|[^小同]时,|任内|生前|早[在年]|[去前当]年|年前|期间,")
_YEAR = re.compile(r"(\d{4})年")
_CUT_OFF = (":", ",", "...", "…")
_TIME_STAMP = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d.*")
_SENTENCE = re.compile(r"[^。！？\n【】]+[。！？]?[”」]?")


def on_the_story(articles: Sequence[Row]) -> list[Row]:
    """Leave out a large story's strays, whose titles have next to nothing that its other titles often have."""
    pairs = [set(pairwise(re.sub(rf"\W|{RESPONDS}|外交部", "", folded_title(one["title"])))) for one in articles]
    counts = Counter(pair for own in pairs for pair in own)
    common = {pair for pair, count in counts.items() if count >= len(articles) / 8}
    return [one for one, own in zip(articles, pairs, strict=True) if len(own & common) >= 2] or list(articles)


def parties_of(articles: Sequence[Row], main_names: Mapping[str, int]) -> list[str]:
    """Return the names that most articles are about, and then whoever a title says has responded."""
    least = max(len(articles) / 6, min(2, len(articles)))
    named = sorted((name for name in main_names if main_names[name] >= least), key=lambda one: (-main_names[one], one))
    titles = (
        folded_title(article["title"]) for article in articles if _RESPONSE.search(folded_title(article["title"]))
    )
    responders = Counter(name for title in titles for name in _RESPONDER.findall(title) if not _NO_PARTY.search(name))
    parties: list[str] = []
    for name in [*named[:_MOST_NAMED], *sorted(responders, key=lambda one: (-responders[one], len(one), one))]:
        if not any(name in party or party in name for party in parties):
            parties.append(name)
    return parties[:_MOST_PARTIES]


def worth_reading(articles: Sequence[Row], party: str) -> list[Row]:
    """Return the few articles that most likely hold a party's words, the likeliest first."""

    def promise(article: Row) -> tuple[object, ...]:
        _, name, after = folded_title(article["title"]).partition(party)
        responds = bool(_RESPONSE.search(after))
        return bool(_RESPONSE.search(after[:8])), responds, after.startswith(":"), bool(name), time_order(article)

    speakers = [one for one in articles if one["may_speak"] and one["genre"] != "roundup"]
    likeliest = sorted(speakers, key=promise, reverse=True)
    # Its latest word is read too, however many articles carried an earlier response.
    latest = sorted((one for one in speakers if folded_title(one["title"]).startswith(f"{party}:")), key=time_order)[
        -1:
    ]
    return [*latest, *(one for one in likeliest if one not in latest)][:_ARTICLES_A_PARTY]


def response_of(party: str, articles: Sequence[Row], texts: Mapping[str, str]) -> tuple[Row, str] | None:
    """Return the article and the words in which a party best speaks for itself. `texts` is by article id.

    An answer, an apology, a denial or what a title quotes goes before any other statement, and then the latest day.
    """
    subject = {pair for one in articles for pair in _pairs(one["title"], party)}
    found = [
        (
            (responds or not is_text, article["day"], responds, bool(article.get("url")), is_text, -place, -turn),
            article,
            words,
        )
        for place, article in enumerate(articles)
        for is_text, sentences in enumerate(([plain_title(article["title"])], _sentences(texts, article)))
        for turn, (responds, words) in enumerate(_statements(party, sentences, article["day"].year))
        # What is no answer, and has no word of the titles, is likely on another matter.
        if responds or not is_text or fold(words).startswith(f"{party}:") or subject & _pairs(words, party)
    ]
    return max(found, key=lambda one: one[0])[1:] if found else None


def _pairs(words: str, party: str) -> set[tuple[str, str]]:
    return {pair for run in re.findall(r"\w+", fold(words).replace(party, " ")) for pair in pairwise(run)}


def _sentences(texts: Mapping[str, str], article: Row) -> list[str]:
    # What follows a colon is often set as a paragraph of its own.
    return _SENTENCE.findall(re.sub(r"：\s+", "：", texts.get(article["article_id"], "")[:_READ_CHARACTERS]))


def _statements(party: str, sentences: Sequence[str], year: int) -> Iterator[tuple[bool, str]]:
    """Yield each sentence in which a party speaks, from its name on, and whether it is a response."""
    for place, sentence in enumerate(sentences):
        if not (speech := speech_in(party, sentence)):
            continue
        start, end = speech
        responds = bool(_RESPONSE.search(fold(sentence[start:end])))
        # A mere remark also takes its time from the sentences before it, as in a profile.
        earlier = "" if responds else "".join(sentences[max(0, place - 2) : place])
        words = _TIME_STAMP.sub("", sentence[start:]).strip()
        is_current = not _is_past(fold(earlier + sentence[:end]), year)
        if is_current and _says_something(words[end - start :]) and (quotation := _quotation(words)):
            yield responds, quotation


def _is_past(words: str, year: int) -> bool:
    return bool(_PAST.search(words)) or any(int(named) < year for named in _YEAR.findall(words))


def _says_something(words: str) -> bool:
    said = fold(words).strip()
    return len(said) >= _SHORTEST_WORDS and not said.endswith(_CUT_OFF) and not _SILENCE.match(said)


def _quotation(words: str) -> str | None:
    """Shorten the words, and close a quotation that goes on. Words from inside a bracket give none."""
    if words.count("“") == words.count("”") + 1:
        words += "…”"
    if not has_paired_marks(words.replace('"', "")):
        return None
    return words if len(words) <= _LONGEST_QUOTE else f"{words[: _LONGEST_QUOTE - 1]}…"
