"""The lines that the page writes for corrections.yaml, read back as a build reads them."""

from datetime import date

import pytest
from selenium.webdriver import Keys

from redian.user_files.corrections import Corrections, load_corrections
from tests.browser import find, follow, texts
from tests.support import sql

pytestmark = [pytest.mark.browser, pytest.mark.slow]

AWKWARD = "a: b, {c} [d] #e \"f\" 'g' \\n\n- h\t\x7f\x85\u2028\ufeff\uffff 😀 </script>"


@pytest.fixture
def ids(news):
    return dict(sql(news, "select external_id, article_id from articles"))


@pytest.fixture
def page(news, visit, ids):
    page = visit(news, f"story/{ids['bridge']}")
    find(page, ".correct summary").click()
    return page


@pytest.fixture
def written(driver, tmp_path):
    def read():
        file = tmp_path / "corrections.yaml"
        file.write_text(find(driver, ".written pre").get_attribute("textContent"), "utf-8")
        return load_corrections(file)

    return read


def test_every_article_shows_its_id_and_can_be_split_off_or_taken_down(page, ids, written):
    own = {ids[name] for name in ("bridge", "copy", "toll", "bus", "night")}
    find(page, ".reprints summary").click()
    assert set(texts(page, ".timeline .id")) == own
    assert {box.get_attribute("value") for box in page.find_elements("css selector", ".pick[value]")} == own

    find(page, f".pick[value='{ids['bridge']}']").click()
    assert written() == Corrections(split=[{"articles": [ids["bridge"]]}])
    assert "1 more article of the same text" in find(page, ".written").text
    find(page, "[name=follow]").click()
    assert written() == Corrections(split=[{"articles": [ids["bridge"]], "follow": True}])

    find(page, "[value=take_down]").click()
    assert texts(page, ".correct pre, .pick:checked") == []
    find(page, ".pick:not([value])").click()
    assert {ids["bridge"], ids["copy"]} <= set(written().take_down) < own
    find(page, ".pick:not([value])").click()
    assert texts(page, ".correct pre") == []


def test_a_story_can_be_hidden_or_merged_and_the_line_copied(page, ids, written):
    find(page, "[value=hide]").click()
    assert written() == Corrections(hide=[ids["bridge"]])
    find(page, "[value=merge]").click()
    find(page, "[name=other]").send_keys("輪渡")
    find(page, ".others button").click()
    assert written() == Corrections(merge=[[ids["bridge"], ids["ferry"]]])
    find(page, ".copy").click()
    find(page, "[name=other]").send_keys(Keys.CONTROL + "a", "v")
    assert find(page, "[name=other]").get_attribute("value").split()[:3] == ["merge:", "-", f"[{ids['bridge']},"]


def test_an_edit_is_valid_yaml_whatever_its_text_holds(page, ids, written):
    find(page, "[value=edit]").click()
    find(page, "[name=by]").send_keys("null")
    assert texts(page, ".correct pre") == []
    typing = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input', {bubbles: true}))"
    page.execute_script(typing, find(page, "[name=summary]"), AWKWARD)
    (edit,) = written().edit
    assert (edit.story, edit.day, edit.summary, edit.by) == (ids["bridge"], date(2020, 6, 8), AWKWARD, "null")
    find(page, "[name=period]").send_keys(Keys.END)
    assert written().edit[0].week == date(2020, 6, 1)


def test_an_edit_is_preset_to_the_period_that_the_reader_came_from(news, visit, ids):
    for route, period in (("day/2020-06-02", "day: 2020-06-02"), ("week/2020-06-03", "week: 2020-W23")):
        page = visit(news, route)
        follow(page, f"h2 a[href$='{ids['bridge']}']")
        find(page, ".correct summary").click()
        find(page, "[value=edit]").click()
        assert find(page, "[name=period]").get_attribute("value") == period


def test_an_articles_address_in_merge_is_its_story_and_never_an_id(page, ids, written):
    find(page, "[value=merge]").click()
    find(page, "[name=other]").send_keys("http://news.example/ferry?utm_source=0123456789abcdef")
    assert written() == Corrections(merge=[[ids["bridge"], ids["ferry"]]])
    find(page, "[name=other]").send_keys(Keys.CONTROL + "a", Keys.NULL, "https://news.example/0123456789abcdef")
    assert texts(page, ".correct pre") == [] and "No article with that link" in find(page, ".written").text


def test_a_line_of_a_file_writes_its_title_pin_drop_and_fold(news, visit, ids, written):
    page, line = visit(news, "week/2020-06-03"), {"story": ids["bridge"], "week": "2020-W23"}
    find(page, f"#reword-{ids['bridge']}").click()
    assert not page.find_elements("css selector", f"[name=article][value='{ids['night']}']")  # It is of the next week.
    find(page, f"[name=article][value='{ids['toll']}']").click()
    assert written() == Corrections(edit=[line | {"article": ids["toll"]}])
    for key in ("pin", "drop"):
        find(page, f"[value={key}]").click()
        assert written() == Corrections(**{key: [line]})
    find(page, "[value=fold]").click()
    find(page, f"[name=into][value='{ids['ferry']}']").click()
    assert written() == Corrections(fold=[line | {"into": ids["ferry"]}])
