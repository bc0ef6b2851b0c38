"""Which pages trafilatura reads."""

import json

import pytest
import trafilatura

from tests.algorithms.extraction.pages import PARAGRAPHS, article, read
from tests.ingest.crawl.sites import rule, said

ENGLISH = [
    "The harbour at Qinglan reopened on Sunday morning, after two days in which fog had kept every ferry at its berth.",
    "About four thousand passengers had been waiting, and the port added six sailings so that all could leave by dusk.",
    "Forecasters expect the weather to stay clear until Friday, when another bank of fog may drift in from the strait.",
]
BODY = "".join(f"<p>{paragraph}</p>" for paragraph in ENGLISH)


def english(body=BODY):
    return (
        '<html><title>Harbour reopens</title><body><nav><a href="/">Qinglan</a></nav>'
        f"<main><article><h1>Harbour reopens</h1>{body}</article></main><footer>All rights reserved</footer>"
    )


@pytest.fixture
def asked(monkeypatch):
    """The pages that trafilatura was given."""
    pages, extract = [], trafilatura.extract
    monkeypatch.setattr(trafilatura, "extract", lambda html, **how: pages.append(html) or extract(html, **how))
    return pages


@pytest.mark.parametrize(
    ("page", "noise", "is_asked", "paragraphs"),
    [
        (english(), "auto", True, ENGLISH),
        (english(), "model", False, ENGLISH),
        (article(), "auto", False, PARAGRAPHS),
        (article(), "trafilatura", True, PARAGRAPHS),
    ],
    ids=range(4),
)
def test_trafilatura_reads_what_is_not_chinese_unless_a_setting_says_otherwise(
    asked, page, noise, is_asked, paragraphs
):
    assert read(page, noise=noise).text.split("\n") == paragraphs
    assert bool(asked) == is_asked


def test_a_rule_may_choose_trafilatura(asked, home, tmp_path):
    home.save(home.rules / "a.yaml", json.dumps(rule(layouts=[], noise="trafilatura")).encode())
    (page := tmp_path / "a.html").write_text(article())
    assert PARAGRAPHS[0] in said(home, "extract", page, "--url", "http://a.test/1")
    assert asked


@pytest.mark.parametrize(
    "page",
    [
        english(f'{BODY}<div style="display:none"><p>Buy cheap watches here, and have them at your door by Monday.</p></div>'),
        english(f'<p>{ENGLISH[0]}</p><div hidden id="S:1"><p>{ENGLISH[1]}</p><p>{ENGLISH[2]}</p></div>'),
        english(f'<p>{ENGLISH[0]}</p><div style="opacity:0;transform:translateY(9px)"><p>{ENGLISH[1]}</p><p>{ENGLISH[2]}</p></div>'),
        english().replace("<main>", "<button>Menu<main>"),
    ],
    ids=["hidden", "streamed", "sliding in", "after an unclosed button"],
)  # fmt: skip
def test_the_text_is_what_a_reader_comes_to_see(page):
    assert read(page).text.split("\n") == ENGLISH
