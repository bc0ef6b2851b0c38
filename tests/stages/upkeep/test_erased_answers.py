"""A takedown erases the writer's answers that saw the article, and whatever quotes their lines."""

import json
from datetime import UTC, date, datetime

import pytest

from redian.lake.answers import ANSWERS, LINE
from redian.lake.messages import MESSAGES
from redian.stages.planner import build
from tests.news import FOG, built, row
from tests.stages.upkeep.test_takedown import TEXT, WORD, holders
from tests.support import sql

PARAPHRASE = f"监管方面调查{WORD}收成数字是否注水"


def answer(article_id, headline):
    said = {"headline": headline, "headline_id": article_id, "sentences": [], "citations": [], "is_minor": False}
    asked = {"question": article_id, "asked_for": LINE, "first_day": date(2026, 6, 1), "days": 1, "view": ""}
    seen = {"article_ids": [article_id], "content_hashes": ["earlier"]}
    return asked | seen | {"answered_at": datetime.now(UTC), "answer": json.dumps(said, ensure_ascii=False)}


@pytest.mark.slow
def test_no_word_of_an_answer_outlasts_its_article_or_a_copy(any_home):
    home, lake = any_home, any_home.lake
    accused = row("accused", f"{WORD}产量被指虚报", TEXT, url="https://a.test/1")
    built(home, [accused, row("copy", "种植户提出异议", TEXT, source="beta"), row("fog", "大雾致青岚港封航", FOG)])
    ids = dict(sql(home, "select external_id, article_id from articles"))
    lake.append(ANSWERS, ANSWERS.from_rows([answer(ids["copy"], PARAPHRASE), answer(ids["fog"], "封航")]), "2026-06-01")
    for text in (f"1. {PARAPHRASE}", "1. 大雾致青岚港封航"):
        lake.append(MESSAGES, MESSAGES.from_rows([{"text": text}]), "2026-06-01")
    home.export(report := home.storage.local / "briefing.html", PARAPHRASE.encode())
    home.save(home.corrections_file, b"take_down: [https://a.test/1]")
    build(home)
    assert not report.exists()
    assert lake.read_many(MESSAGES, lake.names(MESSAGES))["text"].to_pylist() == [None, "1. 大雾致青岚港封航"]

    lake.append(ANSWERS, ANSWERS.from_rows([answer(ids["accused"], f"{WORD}迟到的回答")]), "2026-06-01")
    build(home)
    assert lake.read_many(ANSWERS, lake.names(ANSWERS))["question"].to_pylist() == [ids["fog"]]
    assert [name for name in holders(home) if "/imports/" not in name] == []  # The copy's own batch may be spared.
