"""What the page-type classifiers know about a page: its structure, its markup and the shape of its address."""

import math
import re
from collections import Counter
from urllib.parse import urlsplit

import numpy as np

from redian.algorithms.extraction.features import Features
from redian.algorithms.extraction.hints import HINTS, words_in
from redian.algorithms.extraction.outline import Outline

_SCHEMAS = {
    "article": ("article", "newsarticle", "blogposting"),
    "list": ("itemlist", "collectionpage"),
    "forum": ("discussionforumposting", "qapage", "question"),
    "product": ("product", "productgroup"),
}
_TAGS = ("h1", "h2", "h3", "p", "li", "img", "a", "time", "article", "blockquote", "select", "button", "input", "form")
_PRICE = re.compile(r"[$€£¥￥₹] ?\d|\d ?[€元]$")
_OF_THE_PAGE = (
    *("link_density", "has_moment", "ends_sentence", "is_cut", "tag_p", "tag_h", "tag_li", "tag_td"),
    *("region_top", "region_centre", "region_bottom"),
)
_OF_THE_PROSE = (
    *("size", "is_cut", "tag_p", "family_parents", "family_run_length", "family_prose_share", "record_twins"),
    *("parent_prose_share", "parent_link_density", "parent_lines", "grandparent_link_density", "grandparent_moments"),
    *("link_density_before_1", "has_moment_before_5", "prose_before_1", "closeness_to_headline"),
)


def page_features(outline: Outline, lines: Features, url: str) -> dict[str, float]:
    """Return the features by which a page's type is told.

    None of the text is read, so that what is learnt from English pages holds for Chinese ones.
    """
    tree, head, densest = outline.tree, outline.head, outline.densest
    size, prose = lines["size"], lines["prose"] + 1e-6
    tags = Counter(element.tag for element in tree.root.element.iter(*_TAGS))
    declared = head.types | {head.facts.get("og:type", "").lower().removeprefix("og:").partition(".")[0]}
    is_price = np.array([line.size < 20 and bool(_PRICE.search(line.text)) for line in tree.lines])
    is_teaser = (lines["link_density"] > 0.7) & (lines["links"] <= 2) & (size > 9)
    is_near = (lines["lines_from_headline"] > 0) & (lines["lines_from_headline"] <= 15)
    is_inside = (lines["hint_menu"] < 0.3) & (lines["hint_footer"] < 0.3) & (lines["hint_hidden"] < 0)
    measures = {
        "lines": len(size),
        "prose": tree.root.prose,
        "prose_density": tree.root.prose / tree.root.size,
        "longest_line": prose.max(),
        "paragraphs": (prose > 40).sum(),
        "densest_prose": densest.prose,
        "densest_share": densest.prose / prose.sum(),
        "densest_link_density": densest.link_density,
        "densest_images": densest.images / (densest.end - densest.start),
        "densest_from_headline": lines["lines_from_headline"][densest.start],
        "headline_size": outline.headline.size if outline.headline else 0,
        "near_prose": prose[is_near].sum(),
        "near_prose_share": prose[is_near].sum() / size[is_near].sum() if is_near.any() else 0,
        "near_moments": lines["has_moment"][is_near].sum(),
        "near_prices": is_price[is_near].sum(),
        "near_teasers": is_teaser[is_near].sum(),
        "prices": is_price.sum(),
        "teaser_share": size[is_teaser & is_inside].sum() / (size[is_inside].sum() + 1),
        "linked_headings": (lines["tag_h"] * lines["link_density"])[is_inside].sum(),
        "repeated_share": np.mean(lines["copies"][is_inside] > 2) if is_inside.any() else 0,
        "most_twins": lines["record_twins"].max(),
        "declares_time": any("publish" in name or "pubdate" in name for name in head.facts),
        "declares_price": any("price" in name for name in head.facts),
    }
    measures |= {f"declares_{name}": not declared.isdisjoint(names) for name, names in _SCHEMAS.items()}
    measures |= {f"count_{tag}": tags[tag] for tag in _TAGS}
    measures |= {f"page_{name}": lines[name].mean() for name in _OF_THE_PAGE}
    measures |= {f"prose_{name}": lines[name] @ prose / prose.sum() for name in _OF_THE_PROSE}
    blocks = Counter(hint for node in tree.nodes for hint in node.hints)
    for hint in HINTS:
        is_named = lines[f"hint_{hint}"] >= 0
        measures[f"blocks_{hint}"] = blocks[hint] / len(tree.nodes)
        measures[f"prose_in_{hint}"] = prose[is_named].sum() / prose.sum()
        measures[f"near_{hint}"] = (lines[f"hint_{hint}"][is_near] > 0.5).sum()
    squashed = {name: math.copysign(math.log1p(abs(value)), value) for name, value in measures.items()}
    return squashed | _markup_words(outline) | _address(url)


def _markup_words(outline: Outline) -> dict[str, float]:
    """Return the words in the blocks' classes and ids, as a vector of length 1.

    They are English on Chinese sites too.
    """
    names = Counter(f"{node.element.get('class', '')} {node.element.get('id', '')}" for node in outline.tree.nodes)
    counts: Counter[str] = Counter()
    for name, count in names.items():
        for word in words_in(name):
            counts[word] += count
    weights = {f"word:{word}": 1 + math.log(count) for word, count in counts.items()}
    length = math.hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


def _address(url: str) -> dict[str, float]:
    """Return the words in an address's folders and parameters, such as `thread`, but not those of a title in its last
    part.
    """
    try:
        parts = urlsplit(url[:500].lower())
    except ValueError:
        return {}
    if not (steps := [step for step in parts.path.split("/") if step]):
        return {}
    dashes = steps[-1].count("-")
    names = [*parts.netloc.split(".")[:-2], *(steps if dashes < 2 else steps[:-1]), *re.findall(r"\w+=", parts.query)]
    facts = {word.removesuffix("s"): True for word in re.findall("[a-z]+", " ".join(names))} | {
        f"depth {min(len(steps), 4)}": True,
        f"dashes {min(dashes // 2, 3)}": True,
        "has number": bool(re.search(r"\d{4}", parts.path + parts.query)),
        "has date": bool(re.search(r"20\d\d[-/]?[01]\d", parts.path)),
    }
    return {f"url:{fact}": 1.0 for fact, holds in facts.items() if holds}
