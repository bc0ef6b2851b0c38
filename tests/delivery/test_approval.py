"""A briefing that needs approval: nothing goes unapproved, and what was approved goes once."""

from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from redian.airflow import draft_routes
from redian.cli.commands import approve as command
from redian.delivery import showing
from redian.delivery.reviewing import StaleError
from redian.errors import RedianError
from redian.home import Home
from redian.stages import planner
from redian.user_files.subscriptions import load_subscriptions
from tests.api import client_of
from tests.news import write

MORNING = "morning: {channel: webhook, send: daily, approval: true, reviewers: slack}"
AT = "06-02 08:00"


def shown(desk, at=AT, name="morning"):
    return showing.show(desk.delivery(at).reviewing(name), "en")


def approve(desk, version, at=AT, name="morning"):
    return str(desk.delivery(at).approve(name, version, "lin"))


def correct(desk, corrections):
    write(desk.home.corrections_file, corrections)
    planner.build(Home(desk.home.address))


def markdown(desk):
    return [message["markdown"] for message in desk.services.arrived["webhook"]]


@pytest.fixture
def morning(desk, monkeypatch):
    """The desk on the morning of 2 June, for the command and the routes, which read the clock."""

    class Morning(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.fromisoformat(f"2026-{AT}+08:00")

    for module in (command, draft_routes):
        monkeypatch.setattr(module, "datetime", Morning)
    monkeypatch.setenv("REDIAN_HOME", desk.home.address)
    desk.subscribe(MORNING)
    return desk


def test_a_draft_waits_and_its_reviewers_get_one_link_and_one_reminder(desk):
    desk.subscribe(MORNING)
    previews = []
    (dry,) = desk.delivery(AT, preview=previews.append).run()
    assert str(dry) == "morning: a draft waits for approval; would tell the reviewers"
    assert "redian approve morning --show" in previews[0]
    assert not desk.home.storage.list("state/drafts")

    for at, count in (("08:00", 1), ("08:10", 1), ("08:30", 2), ("12:00", 2)):
        desk.services.clock.sleep(600)
        (outcome,) = desk.delivery(f"06-02 {at}", page="https://airflow.example/redian/").run()
        assert ("a draft waits" in str(outcome), outcome.faults) == (True, [])
        assert len(desk.services.arrived["slack"]) == count
    first, second = desk.services.texts("slack")
    assert "<https://airflow.example/redian/#/drafts/morning|" in first
    assert ("待审" in first, "仍未审批" in second, "青岚" in first) == (True, True, False)
    assert "was not approved" in str(desk.delivery(AT).again()[0])

    assert "no one approved the draft of 2026-06-02" in desk.deliver("06-03 08:00")
    assert "2026-06-02 的草稿无人审批" in desk.services.texts("slack")[-1]
    assert not markdown(desk)


def test_two_approvals_at_once_send_once_and_again_repeats_what_was_approved(desk):
    desk.subscribe(MORNING)
    draft = shown(desk)
    write(desk.home.templates / "briefing.md", "{{ title }} in a new template")

    def attempt(_):
        try:
            return approve(desk, draft.draft.version)
        except StaleError as error:
            return str(error)

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(attempt, range(2))) == [
            "morning: sent 1 message",
            "the draft of morning was approved by lin at 2026-06-02 08:00",
        ]
    assert markdown(desk) == [draft.messages[0].markdown]
    assert desk.deliver("06-02 09:00") == "morning: nothing is due"
    desk.delivery("06-02 09:00").again()
    assert markdown(desk)[1].replace("（可能重复）", "") == markdown(desk)[0]
    with pytest.raises(StaleError, match="of an earlier period"):
        approve(desk, draft.draft.version, "06-03 08:00")


def test_the_rest_of_an_approved_draft_follows_a_failure_and_a_new_name_but_no_new_channel(desk):
    desk.subscribe("morning: {channel: wecom, send: daily, approval: true, top: 25}")
    draft = shown(desk, "06-03 08:00")
    desk.services.script = [None, (200, {"errcode": 93000, "errmsg": "bad key"})]
    assert "sent 1 message; error 93000" in approve(desk, draft.draft.version, "06-03 08:00")
    desk.subscribe("early: {channel: wecom, send: daily, approval: true, top: 5}")
    desk.deliver("06-03 08:10")
    assert desk.services.texts("wecom") == [message.markdown for message in draft.messages]
    assert len(draft.messages) > 1

    desk.subscribe("early: {channel: webhook, send: daily, approval: true}")
    assert "no longer kept" in str(desk.delivery("06-03 09:00").again()[0])


def test_only_send_anyway_at_lets_a_draft_go_unapproved(desk):
    desk.subscribe("morning: {channel: webhook, send: daily, approval: true, send_anyway_at: '09:00'}")
    assert desk.deliver("06-02 08:59") == "morning: a draft waits for approval, until 09:00 at the latest"
    assert desk.deliver("06-02 09:00") == "morning: sent 1 message; no one had approved it by 09:00"
    assert desk.deliver("06-02 09:10") == "morning: nothing is due"
    with pytest.raises(StaleError, match="went unapproved"):
        approve(desk, shown(desk).draft.version)


@pytest.mark.slow
def test_the_page_follows_a_correction_and_sends_the_version_that_was_shown(morning):
    http = client_of("lin")
    assert [row["state"] for row in http.get("/drafts").json()["rows"]] == ["waiting"]
    before = http.get("/drafts/morning").json()["draft"]
    assert [block["story_id"] for block in before["messages"][0]["blocks"]] == [
        None,
        *(line["story_id"] for line in before["lines"]),
    ]
    story = before["lines"][0]["story_id"]
    correct(morning, f"edit: [{{story: '{story}', day: 2026-06-01, headline: 编辑改过的标题}}]")
    assert "编辑改过的标题" in http.get("/drafts/morning").json()["draft"]["messages"][0]["text"]

    assert (
        client_of("lin", can_edit=False)
        .post("/drafts/morning/approve", json={"version": before["version"]})
        .status_code
        == 403
    )
    assert http.post("/drafts/morning/approve", json={"version": "../x"}).status_code == 409
    assert http.get("/drafts/evening").status_code == 404
    reply = http.post("/drafts/morning/approve", json={"version": before["version"]}).json()
    assert (reply["state"], reply["approved_by"], reply["messages"]) == ("sent", "lin", 1)
    assert markdown(morning) == [before["messages"][0]["text"]]

    (sent,) = http.get("/messages").json()["rows"]
    assert (sent["text"], sent["approved_by"]) == (markdown(morning)[0], "lin")
    assert [(one["number"], one["changed"], one["headline"]) for one in sent["changes"]] == [
        (1, ["headline"], "编辑改过的标题")
    ]


@pytest.mark.slow
def test_a_takedown_erases_the_drafts_that_hold_the_article_and_voids_their_approval(desk):
    desk.subscribe(MORNING, "rail: {channel: feishu, send: daily, approval: true, watchlist: rail}")
    draft, other = shown(desk), shown(desk, name="rail")
    desk.services.script = [(400, "no")]
    assert "HTTP 400" in approve(desk, draft.draft.version)
    write(desk.home.corrections_file, "take_down: [https://alpha.example/fog]")
    assert "its approval is void" in desk.deliver("06-02 08:10")
    with pytest.raises(RedianError, match="being taken down"):
        shown(desk)

    correct(desk, "take_down: [https://alpha.example/fog]")
    (kept,) = desk.home.storage.list("state/drafts")
    assert other.draft.version in kept
    with pytest.raises(StaleError, match="taken down"):
        approve(desk, draft.draft.version)
    assert not markdown(desk)
    approve(desk, shown(desk).draft.version)
    assert "大雾致青岚港封航" not in markdown(desk)[0]


def test_the_command_approves_only_what_it_has_shown_or_what_was_prepared(morning, capsys):
    def run(**options):
        command.approve("morning", home=morning.home.address, **options)
        return capsys.readouterr()

    with pytest.raises(RedianError, match="neither prepared nor shown"):
        run()
    morning.deliver(AT)
    write(morning.home.templates / "briefing.md", "{{ title }} one")
    with pytest.raises(RedianError, match="has changed since it was prepared"):
        run()
    assert "2026-06-01 one" in run(show=True).out
    write(morning.home.templates / "briefing.md", "{{ title }} two")
    shown(morning)  # Someone else looks at the page.
    assert "the version that you were shown" in " ".join(run().err.split())
    assert markdown(morning) == ["热点日报 · 2026-06-01 one\n"]
    with pytest.raises(StaleError, match="was approved by"):
        run()


def test_a_monthly_report_is_sent_as_the_very_file_that_was_shown(desk):
    monthly = "channel: webhook, send: monthly, approval: true"
    desk.subscribe(f"morning: {{{monthly}, watchlist: 港口}}", f"other: {{{monthly}, watchlist: rail}}")
    assert "a draft waits" in desk.deliver("07-01 08:00")
    version = shown(desk, "07-12 08:00").draft.version
    reviewing = desk.delivery("07-12 08:00").reviewing("morning")
    assert reviewing.review(reviewing.last_day).prepared == version
    (file,) = reviewing.drafts.stored(reviewing.last_day, version).due.files
    assert approve(desk, version, "07-12 08:00") == "morning: sent 1 message"
    (arrived,) = desk.services.arrived["webhook"][0]["files"]
    assert b64decode(arrived["content"]) == file.content
    assert "morning: no one" not in (later := desk.deliver("08-01 08:00"))
    assert "other: no one approved the draft of 2026-07-01" in later


@pytest.mark.slow
@pytest.mark.bucket
def test_a_draft_is_approved_in_a_bucket(desk, bucket_home):
    desk.subscribe(MORNING)
    for name in ("redian.duckdb", "subscriptions.yaml"):
        bucket_home.storage.put(name, (desk.home.path / name).read_bytes())
    desk.home = bucket_home
    assert desk.deliver(AT) == "morning: a draft waits for approval; told the reviewers"
    draft = shown(desk)
    assert approve(desk, draft.draft.version) == "morning: sent 1 message"
    assert desk.deliver("06-02 09:00") == "morning: nothing is due"
    assert markdown(desk) == [draft.messages[0].markdown]


def test_a_mistake_in_the_reviewers_is_reported_and_again_waits_for_the_first_sending(desk):
    desk.subscribe(MORNING.replace("slack", "nobody"))
    waiting, mistake = map(str, desk.delivery(AT).run(["morning"]))
    assert "a draft waits" in waiting
    assert "there is no channel 'nobody'" in mistake
    delivery = desk.delivery(AT)
    delivery.reviewing("morning").approve(shown(desk).draft.version, "lin")
    assert "has not yet gone" in str(delivery.again()[0])
    desk.deliver(AT)
    assert len(markdown(desk)) == 1


def test_no_line_is_looked_for_in_a_message_from_the_homes_own_template(desk):
    desk.subscribe(MORNING)
    write(desk.home.templates / "briefing.md", "{% for t in topics|reverse %}\n### {{ t.headline }}\n{% endfor %}")
    draft = showing.as_json(shown(desk))
    assert [block["story_id"] for block in draft["messages"][0]["blocks"]] == [None]
    assert len(draft["lines"]) > 1


@pytest.mark.slow
def test_over_several_days_the_latest_verdict_holds(desk):
    desk.subscribe("morning: {channel: webhook, send: daily, top: 200, approval: true, weekdays: [monday, wednesday]}")
    lines = shown(desk, "06-03 08:00").lines
    a, b, c = [line["story_id"] for line in lines if line["period"].day == 1][-3:]
    later = [line["story_id"] for line in lines if [day.day for day in line["open_periods"]] == [2]]
    correct(
        desk,
        f"merge: [['{a}', '{later[-1]}'], ['{b}', '{later[-2]}']]\npin: [{{story: '{a}', day: 2026-06-01}}]\n"
        f"fold: [{{story: '{b}', into: '{c}', day: 2026-06-01}}]",
    )
    first, *rest = shown(desk, "06-03 08:00").lines
    assert (first["story_id"], first["pinned_in"].day, first["period"].day) == (a, 1, 2)
    assert {b, c} & {line["story_id"] for line in rest} == {c}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("send: alerts, watchlist: rail, approval: true", "send: alerts takes no approval"),
        ("send: daily, reviewers: slack", "need approval: true"),
        ("send: daily, approval: true, send_anyway_at: '07:00'", "later in the day than at, which is 08:00"),
        ("send: weekly, weekdays: true", "send: weekly takes no weekdays"),
        ("send: daily, weekdays: [monday, funday]", "weekdays"),
        ("send: daily, sections: [{title: a}, {title: a}]", "the same title"),
        ("send: daily, place: 四川, sections: [{title: a, place: 法国}]", "holds for every section"),
    ],
)
def test_fields_that_make_no_sense_are_refused(tmp_path, fields, cause):
    channels = "channels: {slack: {type: slack, address_env: URL}}"
    write(tmp_path / "subscriptions.yaml", f"{channels}\nsubscriptions: {{one: {{channel: slack, {fields}}}}}")
    assert cause in load_subscriptions(tmp_path / "subscriptions.yaml").mistakes["one"]
