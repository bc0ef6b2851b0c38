"""Pages as sites really send them: broken characters, odd headlines, rival dates, and text that is not shown."""

import pytest

from redian.algorithms.extraction.dates import parse_time
from redian.algorithms.extraction.rule import Layout
from redian.ingest.tabular.times import read_time
from tests.algorithms.extraction.pages import BYLINE, FETCHED, PARAGRAPHS, TITLE, ZONE, article, frame, read

TEXT = "\n".join(PARAGRAPHS)
TERMS = "".join(
    f"<p>第{n}条 用户在注册账号之前，应当仔细阅读本协议的全部条款，一经注册即视为同意。</p>" for n in range(30)
)
both_paths = pytest.mark.parametrize("layouts", [(), [Layout(body="//div[@class='content']")]], ids=["generic", "rule"])


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize("content_type", [None, "text/html; charset=ISO-8859-1", "text/html; charset=utf-8"])
def test_a_character_that_was_cut_spoils_nothing_else(encoding, content_type):
    page = article().encode(encoding).replace(b"</a> ", "岚".encode(encoding)[:-1] + b"...</a> ", 1)
    assert read(page, content_type=content_type).text == TEXT


def test_an_encoding_is_told_from_the_whole_page():
    script = f"<script>{'var a = 1;' * 9000}</script>"
    assert read((script + article() + script).encode("gbk")).text == TEXT


@pytest.mark.parametrize(
    ("title", "masthead", "heading", "expected"),
    [
        ("青岚市地质学会", '<h1 class="logo"><a href="/">青岚市地质学会</a></h1>', f'<div class="news_title">{TITLE}</div>', TITLE),
        ("青岚市地质学会", "", f"<div><b>{TITLE}</b></div>", TITLE),
        ("通知公告_青岚市人民政府", "", f"<div>{TITLE}</div>", TITLE),
        ("新闻发布会_青岚市人民政府", "", f'<div class="bt">{TITLE}运营</div>', f"{TITLE}运营"),
        ("他山之石 - 云溪之窗", "", f"<div>{TITLE}运营</div>", f"{TITLE}运营"),
        ("学习贯彻全会精神专题专栏_云溪之窗", "", f"<div>{TITLE}运营</div>", f"{TITLE}运营"),
        ("媒体看云溪_云溪之窗", "", f"<h2>媒体看云溪</h2><h2>{TITLE}运营</h2>", f"{TITLE}运营"),
        ("高铁来了_示例网", "", f"<h1>高铁来了</h1><div>{TITLE}运营</div>", "高铁来了"),
        ("社会-青岚新闻网", "", f'<div class="bt">{TITLE}</div>', TITLE),
        ("青岚市人民政府 - 政务动态", "", f"<h2>政务动态</h2><div>{TITLE}</div>", TITLE),
        ("高铁开通_示例网", "", "<h1>高铁开通</h1><div>全程只要四十分钟</div>", "高铁开通"),
        ("云溪之窗", "", f"<p><b>{TITLE}</b></p>", TITLE),
        ("示例网", "", "<h1><div>青岚市议会</div><div>关于新区规划的决议</div></h1>", "青岚市议会 关于新区规划的决议"),
        ("青岚杨梅之乡", "<h1>青岚杨梅之乡</h1>", f"<h3>{TITLE}</h3>", TITLE),
        ("青岚市人民政府门户网站欢迎您 - 高铁开通", "<h1>青岚市人民政府门户网站欢迎您</h1>", "<h2>高铁开通</h2>", "高铁开通"),
        ("青岚市议会 关于新区规划的决议_示例网", "", "<h1>青岚市议会<br>关于新区规划的决议</h1>", "青岚市议会 关于新区规划的决议"),
    ],
)  # fmt: skip
def test_the_headline_is_the_one_a_reader_sees(title, masthead, heading, expected):
    found = read(article(title=title).replace(f"<h1>{TITLE}</h1>", heading).replace("<body>", f"<body>{masthead}"))
    assert (found.title, found.text) == (expected, TEXT)


@pytest.mark.parametrize(
    ("byline", "head", "expected"),
    [
        ("成文日期：2025-02-20 发布日期：2025-03-01", "", "2025-03-01 00:00"),
        ("更新时间：2025-03-02 09:00 发布于 2025-03-01 08:05", "", "2025-03-01 08:05"),
        ("<table><tr><td>成文日期<td>2025年2月20日<tr><td>发布日期<td>2025年3月1日</table>", "", "2025-03-01 00:00"),
        ("2025-02-20 00:00:00", "", "2025-02-20 00:00"),
        ("成文日期：2025-02-20", "", "2025-02-20 00:00"),
        ("发布时间：06-01 08:05", '<meta itemprop="dateUpdate" content="2021-06-01 08:05:00">', "2021-06-01 08:05"),
        ("12-31 08:05", '<meta itemprop="dateUpdate" content="2021-01-02">', "2020-12-31 08:05"),
        ("昨天", '<script>var ct = "1591000000";</script>', "2020-06-01 16:26"),
    ],
)
def test_the_date_of_publication_wins_and_has_its_year(byline, head, expected):
    found = read(article(byline=byline, head=head), "")
    assert (f"{found.published_at:%F %R}", found.time_is_known) == (expected, not expected.endswith("00:00"))


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        *[(clock, "01 20:05") for clock in ("晚8：05", "晚间8时05分", "夜里八点零五分", " 傍晚 8:05", "20点05分")],
        *[(clock, "01 08:30") for clock in ("早8点半", "上午八时三十分许", "清晨8:30")],
        ("下午3点", "01 15:00"),
        ("中午12:10", "01 12:10"),
        ("中午1点一刻", "01 13:15"),
        ("凌晨12:30", "01 00:30"),
        ("深夜1时", "01 01:00"),
        ("晚上12点", "02 00:00"),
        (" 24:00", "02 00:00"),
    ],
)
def test_times_of_day_are_alike_on_pages_and_in_imports(clock, expected):
    text = f"2025年3月1日{clock}"
    assert (
        f"{parse_time(text, FETCHED, ZONE):%d %R}"
        == f"{read_time(text, ZONE).instant.astimezone(ZONE):%d %R}"
        == expected
    )


@pytest.mark.parametrize(
    "written",
    [
        *(f"Sat, 01 Mar 2025 20:05:00 {zone}" for zone in ("GMT+8", "GMT+08:00", "CST", "+0800", "HKT", "")),
        *("星期六, 01 三月 2025 20:05:00 +0800", "周六, 01 3月 2025 20:05:00 GMT+8", "1 Mar 2025 12:05:00 GMT"),
        *("Sat Mar 01 20:05:00 CST 2025", "Sat, 01 Mar 2025 07:05:00 EST", "2025-03-01 17:35 +05:30"),
        *("2025-03-01 HKT 20:05", "2025-03-01-20:05:00", "2025-03-01 12:05:00 UTC"),
    ],
)
def test_the_dates_of_feeds(written):
    assert f"{parse_time(written, FETCHED, ZONE):%F %R}" == "2025-03-01 20:05"


def test_a_wechat_article_keeps_its_hidden_body_and_names_its_account():
    body = "".join(f"<section><span>{text}</span></section>" for text in PARAGRAPHS)
    found = read(
        f'<h1 class="rich_media_title">{TITLE}</h1><a href="#" id="js_name"> 青岚发布 </a>'
        f'<div id="js_content" style="visibility: hidden; opacity: 0">{body}</div><script>var ct = "1740873900";</script>'
    )
    assert (found.text, found.credited_source, f"{found.published_at:%F %R}") == (TEXT, "青岚发布", "2025-03-02 08:05")


@pytest.mark.parametrize("tags", ["<p>{}</p>", "{}<br>", "<section><span>{}</span></section>"])
def test_short_lines_with_no_punctuation_are_a_body(tags):
    lines = ["青岚的朋友们注意了", "大家盼了五年的", "跨江大桥", "今天正式通车", "过江只要四分钟", "快告诉家人吧"]
    page = frame(f"<h1>{TITLE}</h1><div>{BYLINE}</div><div class='content'>{''.join(map(tags.format, lines))}</div>")
    assert read(page).text.split("\n") == lines


@both_paths
@pytest.mark.parametrize(
    "unseen",
    [
        f'<div style="display:none">{TERMS}</div>',
        f'<div class="terms">{TERMS}</div>',
        f'<div class="login d-none">{TERMS}</div><dialog>{TERMS}</dialog>',
        f'<div class="modal" aria-hidden="true">{TERMS}</div><div style="height:0;overflow:hidden">{TERMS}</div>',
        f'<div class="content-box" hidden><h3>用户协议</h3>{TERMS}</div><textarea>{TERMS}</textarea>',
        f'<div style="position:absolute; left:-9999px">{TERMS}</div>',
        '<p style="visibility:hidden">这一行只给搜索引擎看，读者是看不到的。</p>',
        "<xml><w:View>Normal</w:View></xml><p>Normal 0 7.8 磅 0 2 false false false</p>",
        "<p>[!--begin:htmlVideoCode--]0123abcd,0,1,16:9,newPlayer[!--end:htmlVideoCode--]</p>",
    ],
    ids=range(9),
)
def test_what_a_browser_does_not_show_is_left_out(layouts, unseen):
    sheet = "<style>/* } */ .terms {display: none} /* .content {display: none} */ @media print {.content {display: none}}</style>"
    assert read(article(inside=unseen, head=sheet), layouts=layouts).text == TEXT


def test_annotations_and_invisible_marks_are_left_out():
    marked = '青<ruby>岚<rp>(</rp><rt>lán</rt><rp>)</rp></ruby>港<span style="font-size:0">防采集</span>\x1b[32m今天恢复通航。'
    assert read(article([*PARAGRAPHS, marked])).text == f"{TEXT}\n青岚港今天恢复通航。"


@both_paths
def test_the_rest_of_a_text_behind_a_button_stays(layouts):
    rest = "".join(f"<p>{text}</p>" for text in PARAGRAPHS * 2)
    page = article(inside=f'<div style="display:none">{rest}</div><a href="#">展开全文</a>')
    assert read(page, layouts=layouts).text == "\n".join(PARAGRAPHS * 3)


@both_paths
@pytest.mark.parametrize("opening", ["免责声明：以下条款适用于全部稿件。", "版权与免责声明", "声明：本文转载自网络。"])
def test_a_disclaimer_of_many_paragraphs_is_left_out(layouts, opening):
    notice = [
        opening,
        *["凡注明来源的作品均转载自其他媒体，本网不对其真实性承担责任，请读者自行核实。"] * 9,
    ]
    assert read(article(["6月2日至8日，青岚大桥封闭施工，请绕行。", *notice]), layouts=layouts).text.endswith(
        "请绕行。"
    )
