"""The user's YAML files, as people type and save them."""

import pytest

from redian.core import yaml_files
from redian.errors import RedianError
from redian.stages.analysis.home_files import load_watchlists
from redian.user_files.corrections import Corrections
from redian.user_files.settings import Settings

ID = "0123456789abcdef"


def watchlists(home, content):
    home.path.mkdir(exist_ok=True)
    home.watchlists_file.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_watchlists(home)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_any_usual_encoding_gives_the_clean_result(home, encoding):
    content = "汐江: {match: 汐江银行}\r\n"
    assert watchlists(home, content.encode(encoding)) == watchlists(home, content)


def test_no_break_spaces_are_spaces(home):
    assert watchlists(home, "a:\n\xa0\xa0match:\xa0甲\xa0OR\xa0乙") == watchlists(home, "a: {match: 甲 OR 乙}")


@pytest.mark.parametrize(
    ("model", "content", "cause"),
    [
        (Settings, "workers: 1\nhot：\n  top: 5", "line 2 has a full-width colon"),
        (Settings, "hot:\n  top：5", "line 2 has a full-width colon"),
        (Settings, "hot:\n  top:5", "line 2 needs a space after its colon"),
        (Settings, "hot:\n\ttop: 5", "line 2 is indented with a tab"),
        (Settings, "hot:\n\u3000top: 5", "line 2 is indented with a tab or a wide space"),
        (Settings, "hot:\n  top: 5\x07", "line 2: it holds a control character"),
        (Corrections, f"hide:\n  -{ID}", "line 2 needs a space after its -"),
        (Corrections, f"hide:\n  - {ID}\n  -{ID}", "line 3 needs a space after its -"),
        (Corrections, f"hide: [{ID}，{ID}]", "line 1 has a full-width comma"),
        (Corrections, "hide: []\nrename: {a：SECRET}", "line 2 has a full-width colon"),
        (Settings, "crawl: {proxy：https://hook.example/?token=SECRET}", "line 1 has a full-width colon"),
        (Settings, "crawl: {proxy:https://hook.example/SECRET}", "line 1 needs a space after its colon"),
    ],
)
def test_a_slip_is_named_with_its_line_and_no_secret(tmp_path, model, content, cause):
    (path := tmp_path / "a.yaml").write_text(content)
    with pytest.raises(RedianError, match=cause) as error:
        yaml_files.load(path, model, as_text=model is Corrections)
    assert "SECRET" not in str(error.value)


def test_quotes_that_yaml_would_drop_from_a_phrase_are_an_error(home):
    with pytest.raises(RedianError, match="""'"iPhone 15"' for the phrase, or 'iPhone 15' for all"""):
        watchlists(home, 'a: {match: "iPhone 15"}')
    with pytest.raises(RedianError, match="line 2 goes on after a quoted value"):
        watchlists(home, 'a:\n  match: "iPhone 15" OR 苹果')
    assert len(watchlists(home, """{a: {match: "甲 OR 乙"}, b: {match: '甲 乙'}, c: {"match": "甲 乙"}}""")) == 3
