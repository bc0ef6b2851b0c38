"""A story's report as a file."""

import json

import docx
import duckdb
import pytest

from redian.errors import RedianError
from redian.home import Home
from redian.presentation.page.live import answer
from redian.stages.planner import build
from tests.news import built, write
from tests.reads.news import EARLY, LATE, command, id_of, printed, url

STORY, WORDS = id_of("later3"), "青岚汽车表示，成都工厂建成后可为二十万辆汽车配套电池。"


@pytest.mark.slow
def test_it_quotes_a_party_unless_texts_are_off_and_goes_with_a_takedown(home):
    write(home.names_file, "organisations: {青岚汽车: []}")
    built(home, [*EARLY, *LATE], "workers: 1")
    word, html = home.path / "a.docx", home.path / "a.html"
    command(home, "story", STORY, "--report", word, "--since", "2026-06-02")
    command(home, "story", STORY, "--report", html, "--language", "en")
    document = docx.Document(word)
    headings = [one.text for one in document.paragraphs if one.style.name == "Heading 1"]
    assert headings[:4] == ["2026-06-02 00:00 以来的新情况", "主要进展", "各方回应", "走势"]
    assert any(WORDS in cell.text for table in document.tables for row in table.rows for cell in row.cells)
    assert all(words in html.read_text("utf-8") for words in (WORDS, "Milestones", url("later")))
    assert WORDS in answer(home, "story", STORY)
    assert json.loads(answer(home, "since", f"id={STORY}&since=2026-06-02"))["article_count"] == len(LATE)

    write(home.settings_file, "{workers: 1, publish: {texts: false}}")
    home = Home(home.path)
    assert not any(row["words"] for row in printed(home, "story", STORY)["responses"])
    with duckdb.connect(home.database) as db:
        db.execute("update story_days set has_model_words = true")
    command(home, "story", STORY, "--report", html, "--language", "en")
    assert all(words in html.read_text("utf-8") for words in ("No response was found", "[AI-generated]"))
    write(home.corrections_file, f"take_down: [{url('later3')}]")
    build(home)
    assert not word.exists() and not html.exists()


@pytest.mark.parametrize("words", [["--report=a.pdf"], ["--report=a.html", "--json"], ["--language=en"]])
def test_an_option_that_would_be_ignored_is_refused(home, words):
    with pytest.raises(RedianError, match="report"):
        command(home, "story", STORY, *words)
