"""Whatever shows a model's words says so, and nothing else does."""

import json
from datetime import UTC, date, datetime

import pytest

from redian.lake.answers import ANSWERS, LINE
from redian.lake.tables import ARTICLES
from redian.presentation.briefing.composing import Composer
from redian.presentation.briefing.rendering import Templates
from redian.presentation.page.contents import Limits, Selection, contents
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.rankings import ranking
from redian.reads.reader import reading
from redian.stages.planner import build
from tests.news import FOG, FOG_AGAIN, RAIL, built, row, write
from tests.support import redian, sql

DAY = date(2026, 6, 1)
HEADLINE, FOR_LIST, SENTENCE = "青岚港因大雾全面封航", "大雾使青岚港客轮停航", "旅客滞留码头。"


@pytest.fixture(scope="module")
def written(made_once):
    def fill(home):
        write(home.watchlists_file, "port: {match: 青岚港}\nrail: {match: 云溪}")
        fog = [row("a", "大雾致青岚港封航", FOG), row("b", "青岚港大雾封航 旅客滞留", FOG_AGAIN, source="beta")]
        built(home, [*fog, row("rail", "云溪高铁开通", RAIL), row("copy", "云溪高铁开通", RAIL, source="beta")])
        own = [one for one in home.lake.read(ARTICLES, DAY).to_pylist() if "青岚" in one["title"]]
        ids = [one["article_id"] for one in own]
        said = {"headline_id": ids[0], "sentences": [SENTENCE], "citations": [ids], "is_minor": False}
        asked = {"answered_at": datetime.now(UTC), "asked_for": LINE, "first_day": DAY, "days": 1, "article_ids": ids}
        asked["content_hashes"] = [one["document_key"] for one in own]
        rows = (
            asked | {"view": view, "question": view, "answer": json.dumps(said | {"headline": headline})}
            for view, headline in (("", HEADLINE), (Filter("port").key, FOR_LIST))
        )
        home.lake.append(ANSWERS, ANSWERS.from_rows(rows), str(DAY))
        build(home)

    return made_once("model-labels", fill)


@pytest.mark.parametrize(
    ("only", "expected"),
    [(Filter(), {HEADLINE}), (Filter("port"), {FOR_LIST}), (Filter("rail"), set())],
)
def test_a_briefing_labels_the_models_lines_in_any_template(written, tmp_path, only, expected):
    with reading(written) as reader:
        briefing = Composer(reader, written.settings.timezone, "zh").briefing(ranking(reader, Period.day(DAY), only), 9)
    assert briefing.topics
    assert {topic.headline for topic in briefing.topics if topic.worded_by == "model"} == expected
    for name in ("briefing.md", "briefing.html"):
        write(tmp_path / name, "{% for topic in topics %}{{ topic.headline }}{% endfor %}")
    for templates in (Templates(), Templates(tmp_path)):
        assert templates.markdown(briefing).count("AI 生成") == len(expected)
        assert templates.html(briefing).count("AI 生成") == len(expected)


def test_the_terminal_and_the_record_label_them(written):
    ((before,),) = sql(written, "select min(valid_from)::text from line_versions")
    now = datetime.now(UTC).isoformat()
    for words in (["hot"], ["hot", "--as-of", now], ["changes", "--since", before]):
        lines = redian(*words, "--home", written.path).stdout.splitlines()
        assert [HEADLINE in line for line in lines if "AI 生成" in line] == [True]


def test_the_page_flags_them_and_tells_a_sentence_once_however_many_articles_it_cites(written):
    with reading(written) as reader:
        held = contents(reader, written.settings.timezone, Limits(), Selection())
    topics, watched = (
        [dict(zip(held[name][0], one, strict=True)) for one in held[name][1:]] for name in ("topics", "watched")
    )
    (line,) = (topic for topic in topics if topic["has_model_words"])
    assert (line["headline"], [text for text, *_ in line["summary"]]) == (HEADLINE, [SENTENCE])
    assert [one["headline"] for one in watched if one["has_model_words"]] == [FOR_LIST]
