"""The writer's judgements of mentions lie over the rules' and under an editor's."""

import json
from datetime import UTC, date, datetime

import pytest

from redian.lake.answers import ANSWERS
from redian.reads.periods import Period
from redian.reads.reader import reading
from redian.stages.planner import build
from redian.writer.mentions import questions
from redian.writer.question import RefusedError
from tests.news import FOG, MUSEUM, RAIL, built, row, write
from tests.support import sql

BAD = {"about": True, "tone": "negative", "concern": "staff", "severity": 3}
FAR = "这句话离得很远。"


def open_questions(home):
    with reading(home) as reader:
        return questions(reader, Period.week(date(2026, 6, 1)), "port")


def store(home, question, reply):
    answer = {name: getattr(question, name) for name in ("asked_for", "first_day", "days", "view")} | {
        "answered_at": datetime.now(UTC),
        "question": question.digest,
        "article_ids": list(question.articles),
        "content_hashes": list(question.articles.values()),
        "answer": reply and json.dumps(question.checked(reply)),
    }
    home.lake.append(ANSWERS, ANSWERS.from_rows([answer]), str(question.first_day))


def judged(home):
    rows = sql(home, "select external_id, judged_by, tone from mentions join articles using (article_id)")
    return {key: (hand, tone) for key, hand, tone in rows}


@pytest.mark.slow
def test_an_answer_is_shared_by_reprints_and_stands_until_its_article_or_its_list_changes(home):
    write(home.path / "watchlists.yaml", "port: {match: 青岚港}")
    fog = row("fog", "大雾致青岚港封航", FOG)
    rail = row("rail", "云溪高铁开通", f"{FAR}{RAIL}{MUSEUM}{RAIL}线路途经青岚港。")
    built(home, [fog, row("copy", "青岚港封航", FOG, day=2, source="beta"), rail])
    first, second = open_questions(home)
    assert "大雾致青岚港封航" in first.material
    assert "途经青岚港" in second.material
    assert FAR not in second.material
    for reply in (
        {"about": "yes", "tone": "neutral"},
        {"about": True, "tone": "很差"},
        {"about": True},
        BAD | {"severity": 9},
    ):
        with pytest.raises(RefusedError):
            first.checked(reply)

    store(home, first, BAD)
    store(home, second, None)
    build(home)
    assert judged(home) == {"fog": ("model", "negative"), "copy": ("model", "negative"), "rail": ("rules", None)}
    assert sql(home, "select distinct concern, severity from mentions where is_about") == [("staff", 3)]
    assert open_questions(home) == []

    ((copy_id,),) = sql(home, "select article_id from articles where external_id = 'copy'")
    write(home.corrections_file, f"mentions: {{port: {{'{copy_id}': passing}}}}")
    built(home, [fog | {"text": f"{FOG}青岚港已经道歉。"}])
    assert (judged(home)["fog"][0], judged(home)["copy"]) == ("rules", ("editor", None))

    store(home, open_questions(home)[0], {"about": False})
    build(home)
    assert judged(home)["fog"] == ("model", None)
    write(home.path / "watchlists.yaml", "port: {match: 青岚港 OR 青岚海事局}")
    build(home)
    assert judged(home)["fog"][0] == "rules"
