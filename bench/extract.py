"""Accuracy and pages a second on one core, for each way of finding a body, beside trafilatura in the same run.

    python -m bench.extract PAGES

The folder holds `articles/` and `portals/`, and `types/` with its English articles, as for `bench/fit/pages.py`.
"""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import trafilatura

from bench.fit.page_examples import Page, f1, load
from bench.fit.pages import read
from redian.core.bundled import INCLUDE
from redian.user_files.rules import load_rules, rule_for

RULES = load_rules(INCLUDE / "rules")
ROUNDS = 3


def by_rule(page: Page):
    rule = rule_for(RULES, page.url)
    return read(page, layouts=rule.layouts if rule else ())


def by_noise(noise: str):
    return lambda page: read(page, noise=noise).text


def compare(pages: list[Page], ways: dict) -> None:
    """Print the accuracy and speed of each way of finding a body, beside those of trafilatura.

    That is asked for the text alone, though redian also reads the attributes.
    """
    ways = {"trafilatura": lambda page: trafilatura.extract(page.body, include_comments=False) or "", **ways}
    seconds, texts = dict.fromkeys(ways, float("inf")), {}
    for _ in range(ROUNDS):
        for name, way in ways.items():
            started = time.process_time()
            texts[name] = list(map(way, pages))
            seconds[name] = min(seconds[name], time.process_time() - started)
    for name in ways:
        score = fmean(f1(page.text, text) for page, text in zip(pages, texts[name], strict=True) if page.text)
        ratio = seconds["trafilatura"] / seconds[name]
        print(f"  {name:<12}F1 {score:.3f}, {len(pages) / seconds[name]:>4.0f} pages a second, {ratio:.1f} times")


if __name__ == "__main__":
    articles, portals = (list(load(Path(sys.argv[1]), group)) for group in ("articles", "portals"))
    print(f"{len(articles)} articles, with no site's rule")
    compare(articles, {noise: by_noise(noise) for noise in ("auto", "rule", "statistical", "visual")})
    bodies = map(json.loads, Path(sys.argv[1], "types", "bodies.jsonl").read_bytes().splitlines())
    texts = {body["file"]: body["text"] for body in bodies}
    english = [replace(page, text=texts[page.name]) for page in load(Path(sys.argv[1]), "types") if page.name in texts]
    print(f"{len(english)} English articles")
    compare(english, {noise: by_noise(noise) for noise in ("auto", "model")})
    ruled = [page for page in portals if by_rule(page).extractor == "rule"]
    print(f"{len(ruled)} portal pages that a rule matches")
    compare(ruled, {"site's rule": lambda page: by_rule(page).text})
