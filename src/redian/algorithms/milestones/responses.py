"""A story's main parties, and what each has said for itself."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.reports import Row, folded_title, time_order
from redian.algorithms.text.folding import fold

_MOST_NAMED, _MOST_PARTIES = 3, 6
_ARTICLES_A_PARTY = 4
"""So many of a party's articles have their texts read."""
_READ_CHARACTERS, _LONGEST_QUOTE, _SHORTEST_WORDS = 3000, 200, 4

_RESPONDS = "回应|回复|答复|[致道]歉|否认|辟谣|澄清|声明"
_SAYS = "表示|(?<![简名自])称|(?<![小传])说|强调|指出|宣布|通报|公告|告诉[^,:]{0,10}记者"
_RESPONSE = re.compile(_RESPONDS)
_MANNER = "再次?|最新|独家|紧急|正式|深夜|集体|发长?文|发布?|这样"
_RESPONDER = re.compile(rf"(?:^|[ ,:;!?])([^\W\d][\w·]{{1,9}}?)(?:方面|客服)?(?:{_MANNER})*(?:{_RESPONDS})")
_NO_PARTY = re.compile(
    r"^(?:公司|官方|本人|当地|当事|涉事|相关|有关|权威|最新|独家|[双多各]方|多[家地]|平台|企业|[校院厂警]方|学校|医院|品牌|客服|工作人员|发)"
    r"|[的了被向就对与将未不已并称是在为后]|媒|专家|网友|律师|记者|人士|联合|要求|拒绝|公开|当庭|\d"
)
_OTHERS_TURN = re.compile(
    "[的被和与及、将拟未]|研报|媒|记者|律师|专家|分析|人士|网友|家属|消息|报道|前员工|用户|消费者"
)
"""Between a party's name and its verb, these show that someone else may be speaking."""
_TOPIC = re.compile(r"[“\"「《].*?[”\"」》]|(?:对|向|接受).{0,12}(?:记者|媒体|采访)")
_NAME = "\0"
"""It stands for each character of a party's name, so that one pattern serves all parties."""
_VERB = rf"(?:(?:{_RESPONDS})[^,:?]{{0,28}}?(?:称,?|表示,?|说,|:)|(?:回应|回复),|(?:{_SAYS})[,:])"
_SPEAKING = re.compile(
    rf"(?:(?<![对向与和及就被给让问{_NAME}]){_NAME}+(?P<between>[^,:;?! ]{{0,24}}?){_VERB}"
    # A title may leave out the verb, or the name before it.
    rf"|(?<![^ ,;?!]){_NAME}+:|^{_NAME}+[^:]{{4,40}}[,?! ](?:本人|公司)?回应:)"
    rf"(?=.{{{_SHORTEST_WORDS}}})"
)
_SENTENCE = re.compile(r"[^。！？\n【】]+[。！？]?[”」]?")


def on_the_story(articles: Sequence[Row]) -> list[Row]:
    """Leave out a large story's strays, whose titles have next to nothing that its other titles often have."""
    pairs = [set(pairwise(re.sub(rf"\W|{_RESPONDS}|外交部", "", folded_title(one["title"])))) for one in articles]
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
    found = [
        (
            (responds or not is_text, article["day"], responds, bool(article.get("url")), is_text, -place, -turn),
            article,
            words,
        )
        for place, article in enumerate(articles)
        for is_text, sentences in enumerate(([plain_title(article["title"])], _sentences(texts, article)))
        for turn, (responds, words) in enumerate(_statements(party, sentences))
    ]
    return max(found, key=lambda one: one[0])[1:] if found else None


def _sentences(texts: Mapping[str, str], article: Row) -> list[str]:
    return _SENTENCE.findall(texts.get(article["article_id"], "")[:_READ_CHARACTERS])


def _statements(party: str, sentences: Sequence[str]) -> Iterator[tuple[bool, str]]:
    """Yield each sentence in which a party speaks, from its name on, and whether it is a response."""
    for sentence in sentences:
        # Each character is folded alone, so that a place in the folded sentence is one in the written sentence.
        folded = "".join(map(_folded, sentence))
        if party not in folded:
            continue
        for found in _SPEAKING.finditer(folded.replace(party, _NAME * len(party))):
            if not _OTHERS_TURN.search(_TOPIC.sub("", found["between"] or "")):
                words = sentence[found.start() :].strip()
                cut = words if len(words) <= _LONGEST_QUOTE else f"{words[: _LONGEST_QUOTE - 1]}…"
                yield bool(_RESPONSE.search(found[0])), cut
                break


@lru_cache(8192)
def _folded(character: str) -> str:
    return fold(character)[:1] or character
