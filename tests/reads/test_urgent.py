"""Which news is fresh, and how far it must spread to break. All the titles are invented."""

from datetime import UTC, datetime, timedelta

import pytest

from redian.reads.urgent import Title, news_in

NOW = datetime(2026, 6, 3, 14, tzinfo=UTC)
SLIDE, QUITS = "云溪县发生山体滑坡", "望屿国首相宣布辞职"


def titles(text, *hours_ago, story="one", family=None, is_abroad=False):
    """Give a title to as many sources as there are times."""
    return [
        Title(f"{text}{ago}", story, f"site{ago}", family or f"site{ago}", text, NOW - timedelta(hours=ago), is_abroad)
        for ago in hours_ago
    ]


def news_of(*groups):
    in_order = sorted((one for group in groups for one in group), key=lambda one: one.published_at)
    return news_in(in_order, NOW - timedelta(hours=12), NOW).get("one")


def test_a_disaster_at_home_needs_only_a_second_source_however_late_and_however_worded():
    assert news_of(titles(SLIDE, 8)) is None
    news = news_of(titles(SLIDE, 8), titles("救援力量赶赴白鹭镇", 0))
    assert (news.share_of_bar, news.heading_ids) == (0, [f"{SLIDE}8"])


def test_other_news_must_spread_further_the_less_urgent_it_is():
    texts = ("美联储宣布降息50个基点", "望屿一直升机坠毁致4人死亡")
    rates, crash = (news_of(titles(text, 1, 0, is_abroad=True)).share_of_bar for text in texts)
    assert 0 < 2 * rates < crash


def test_outlets_of_one_family_must_spread_further():
    apart, copying = (news_of(titles(QUITS, 2, 1, 0, family=family)).share_of_bar for family in (None, "wires"))
    assert copying == pytest.approx(apart * 3**0.5)


def test_only_the_titles_of_the_news_itself_count_in_a_running_story():
    news = news_of(titles("白鹭海峡通行船只增多", 5, 4, 3), titles("望屿与青岚同意停火", 1, 0))
    assert [one.text for one in news.titles] == ["望屿与青岚同意停火"] * 2


@pytest.mark.parametrize("story", ["one", "other"])
def test_what_two_sources_told_long_ago_is_old_in_any_story(story):
    assert news_of(titles(QUITS, 8, 7, story=story), titles(QUITS, 1, 0)) is None


def test_news_of_the_first_rank_is_old_in_the_same_words_but_another_night_s_attack_is_not():
    cut, attack = "美联储宣布降息50个基点", "美军对望屿发动空袭"
    assert news_of(titles(cut, 21, 20), titles(cut, 1, 0)) is None
    assert news_of(titles(attack, 21, 20), titles(attack, 1, 0))


@pytest.mark.parametrize(
    ("earlier", "elsewhere", "there"),
    [
        ("泰国与柬埔寨同意停火", "印度与巴基斯坦签署和平协议", "柬埔寨宣布停火"),
        ("湖南一纸箱厂爆炸致9人死亡", "江西一纸箱厂爆炸致21人死亡", "湖南纸箱厂爆炸已致21人死亡"),
    ],
)
def test_the_like_news_of_another_country_or_province_is_fresh(earlier, elsewhere, there):
    told = titles(earlier, 11, 10, story="other")
    assert news_of(told, titles(elsewhere, 1, 0))
    assert news_of(told, titles(there, 1, 0)) is None


def test_a_rising_toll_is_old():
    assert news_of(titles(SLIDE, 40, 39), titles("白鹭镇遇难人数升至12人", 1, 0)) is None


def test_a_preview_neither_breaks_nor_makes_the_news_old():
    preview = titles("望屿国首相预计将宣布辞职", 9, 8, 3, 2)
    assert news_of(preview) is None
    assert [one.text for one in news_of(preview, titles(QUITS, 1, 0)).titles] == [QUITS] * 2
