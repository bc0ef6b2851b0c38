from collections import Counter

import pytest

from redian.algorithms.text.folding import comparable
from redian.core.bundled import INCLUDE
from redian.errors import RedianError
from redian.user_files.outlets import BUNDLED, Outlet, load_outlets


@pytest.fixture
def outlets_of(tmp_path):
    def load(text=""):
        (tmp_path / "outlets.yaml").write_text(text, "utf-8")
        return load_outlets(tmp_path / "outlets.yaml")

    return load


@pytest.mark.parametrize(
    ("source", "name", "outlet_class"),
    [
        ("thepaper", "澎湃新闻", "local"),
        ("m.thepaper.cn", "澎湃新闻", "local"),
        ("聯合新聞網", "联合新闻网", "hk_mo_tw"),
        ("BBC 中文", "BBC中文", "foreign"),
        ("news.qq.com", "腾讯新闻", "commercial"),
        ("mp.weixin.qq.com", "微信公众号", "self_media"),
        ("www.gov.cn", "中国政府网", "government"),
        ("linxi.gov.cn", "linxi.gov.cn", "government"),
        ("linxi.com.tw", "linxi.com.tw", "hk_mo_tw"),
        ("notgov.cn", "notgov.cn", "unknown"),
        ("linxi.sina", "linxi.sina", "unknown"),
        ("tw", "tw", "unknown"),
    ],
)
def test_a_source_is_known_by_name_domain_or_rule(outlets_of, source, name, outlet_class):
    assert outlets_of().of(source) == Outlet(name, outlet_class)


def test_each_word_is_listed_once_as_it_is_looked_up():
    lines = [line for line in BUNDLED.read_text("utf-8").splitlines() if line[:1] not in "#[-"]
    words = Counter(word for line in lines for word in set(line.lower().split()))
    assert [word for word, count in words.items() if count > 1 or word != comparable(word)] == []


def test_every_bundled_rule_for_articles_has_a_class(outlets_of):
    rules = [path.stem for path in (INCLUDE / "rules").glob("[a-z]*") if "\nboard:" not in path.read_text("utf-8")]
    assert rules and not [rule for rule in rules if outlets_of().of(rule).outlet_class == "unknown"]


def test_own_entries_add_and_overrule(outlets_of):
    outlets = outlets_of(
        "  临溪日报: {class: local, sources: [linxi, 'https://linxi.example/']}\n"
        "  東方財富: {class: self_media}\n  blog.sina.com.cn: {class: self_media}\n  sohu: {name: 搜狐}"
    )
    assert outlets.of("linxi") == outlets.of("m.linxi.example") == Outlet("临溪日报", "local")
    assert outlets.of("eastmoney") == Outlet("东方财富", "self_media", outlets.of("财联社").family)
    assert [outlets.of(host).outlet_class for host in ("blog.sina.com.cn", "sina")] == ["self_media", "commercial"]
    assert outlets.of("www.sohu.com") == Outlet("搜狐", "commercial")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{甲报: {class: state}}", "central"),
        ("{甲报: {sources: a.example}, 乙报: {sources: A.example}}", "both 甲报 and 乙报"),
    ],
)
def test_a_bad_entry_is_an_error(outlets_of, text, cause):
    with pytest.raises(RedianError, match=cause):
        outlets_of(text)
