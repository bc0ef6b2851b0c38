import pytest
import yaml

from redian.errors import RedianError
from redian.user_files.rules import Rule, load_rules, source_for
from tests.ingest.crawl.sites import rule

JSON = {"format": "json", "items": "$.data.*", "link": "$.url"}


def write(folder, name, content):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(yaml.safe_dump(content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({}, "hosts: Field required"),
        (rule(hosts=["http://a.test"]), "hosts.0: 'http://a.test' is not a host"),
        (rule(layout=[]), "layout: unknown key"),
        (rule(layouts=[{"body": "//div["}]), "layouts.0.body.0: '//div[' is not an XPath"),
        (rule(article_urls="("), "article_urls: Input should be a valid regular expression"),
        (rule(rewrite={"a": r"\2"}), "rewrite: "),
        (rule(visit_first="http://b.test/"), "visit_first: http://b.test/ is not"),
        (rule(headers={"user-agent": "Mozilla"}), "headers: a rule cannot set"),
        (rule(listing={"url": "http://b.test/"}), "lists.0.url: http://b.test/ is not"),
        (rule(listing={"url": "http://a.test/{date}"}), "lists.0.url: {date} is not one of"),
        (rule(listing={"url": "http://a.test/{page:%Y}"}), "lists.0.url: "),
        (rule(listing={"url": "http://a.test/{cursor}"}), "lists.0: `cursor` and `{cursor}` go together"),
        (rule(listing={"url": "http://a.test/{channel}"}), "lists.0: `{channel}` needs `channels`"),
        (rule(listing={"link": "a["}), "lists.0.link.0: 'a[' is not an XPath"),
        (rule(listing={"format": "json"}), "lists.0: a json list needs `items` and `link`"),
        (rule(listing=JSON | {"time": "time"}), "lists.0: a json list takes selectors that start with `$.`"),
        (rule(listing={"format": "feed", "items": "//item"}), "lists.0: a feed needs no selectors"),
    ],
)
def test_a_bad_rule_names_its_file_and_field(tmp_path, content, message):
    write(tmp_path, "a.yaml", content)
    with pytest.raises(RedianError) as error:
        load_rules(tmp_path)
    assert str(error.value).startswith(f"{tmp_path / 'a.yaml'}: {message}")
    assert ";" not in str(error.value).replace("; write", "").replace("; see", "")


def test_a_file_name_must_serve_as_a_source_name(tmp_path):
    write(tmp_path, "a copy.yaml", rule())
    with pytest.raises(RedianError, match="only letters, digits"):
        load_rules(tmp_path)


def test_later_folders_are_laid_over_earlier_ones(tmp_path):
    write(tmp_path / "first", "a.yaml", rule(site="old"))
    write(tmp_path / "first", "b.yaml", rule())
    write(tmp_path / "second", "a.yml", rule(site="new"))
    for name in ("_common.yaml", "._a.yaml", "a.yaml.bak"):
        write(tmp_path / "second", name, {"no": "rule"})
    rules = load_rules(tmp_path / "first", tmp_path / "second", tmp_path / "absent")
    assert {name: one.site for name, one in rules.items()} == {"a": "new", "b": ""}


def test_the_source_of_a_url_is_the_one_that_names_its_host_most_closely():
    rules = {"all": Rule(hosts=["*.a.test"]), "sport": Rule(hosts=["sport.a.test"])}
    urls = ["http://sport.a.test/1", "http://news.a.test/1", "http://b.test/1"]
    assert [source_for(rules, url) for url in urls] == ["sport", "all", None]


def test_the_channel_decides_the_category_before_the_url():
    one = Rule(hosts=["a.test"], categories={"sport": "体育|/sports/", "finance": "财经"})
    assert one.category("财经", "http://a.test/sports/1") == "finance"
    assert one.category("要闻", "http://a.test/sports/1") == "sport"
    assert one.category(None, "http://a.test/1") is None
