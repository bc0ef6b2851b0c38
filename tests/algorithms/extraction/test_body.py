import json
import signal

import pytest

from redian.algorithms.extraction.document import MAX_BYTES, MAX_DEPTH, MAX_ELEMENTS
from redian.algorithms.extraction.rule import Layout
from tests.algorithms.extraction.pages import PARAGRAPHS, TITLE, article, frame, posts, read, teasers

TEXT = "\n".join(PARAGRAPHS)
SENTENCE = "青岚港今天上午恢复通航，滞留旅客陆续登船。"
REPLIES = [
    "盼了十年终于通车了，以后回老家再也不用在盘山路上颠簸半天。",
    "票价是多少？希望早晚能多加几班车，方便两地上班的人。",
    "昨天去看过新车站，候车厅很宽敞，就是公交接驳还不太方便。",
]
both_paths = pytest.mark.parametrize("layouts", [(), [Layout(body="//div[@class='content']")]], ids=["generic", "rule"])


@both_paths
def test_an_article_and_its_attributes(layouts):
    found = read(article(inside='<img src="/logo.png"><img src="../photo/1.jpg">'), layouts=layouts)
    assert (found.page_type, found.title, found.text, found.reject_reason) == ("article", TITLE, TEXT, None)
    assert (found.credited_source, found.author, found.trail) == ("青岚日报", "林小满", ("首页", "社会"))
    assert (found.published_at.isoformat(), found.date_origin) == ("2025-03-02T08:05:00+08:00", "byline")
    assert found.image_url == "https://news.example/photo/1.jpg"
    assert found.extractor == ("rule" if layouts else "generic")


@pytest.mark.parametrize("content_type", [None, "text/html", "text/html; charset=gb2312", "text/html; charset=utf-8"])
def test_gbk_is_intact_whatever_it_is_labelled(content_type):
    page = article([*PARAGRAPHS, "站长王喆说，一切顺利。"], head='<meta charset="gb2312">').encode("gbk")
    assert read(page, content_type=content_type).text == f"{TEXT}\n站长王喆说，一切顺利。"


@both_paths
def test_one_sentence_before_a_longer_disclaimer(layouts):
    notice = "特别声明：以上内容为自媒体平台用户上传并发布，本平台仅提供信息存储服务，不代表本平台的观点和立场，如有疑问请与我们联系。"
    assert read(article([SENTENCE, notice]), layouts=layouts).text == SENTENCE


@both_paths
def test_links_adverts_and_credits_are_left_out(layouts):
    noise = f'<div class="ad">云溪山庄盛大开盘，欢迎品鉴。</div><p>责任编辑：周平</p><h3>相关阅读</h3>{teasers(5)}'
    assert read(article(PARAGRAPHS[:1], inside=noise, after=teasers(20)), layouts=layouts).text == PARAGRAPHS[0]


def test_a_title_that_the_page_does_not_show_loses_its_suffix():
    assert read(article().replace(f"<h1>{TITLE}</h1>", "")).title == TITLE


def test_a_body_in_embedded_json():
    data = json.dumps({"content": "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)})
    page = f'<html><title>{TITLE}</title><div id="app"></div><script>window.DATA = {data};</script></html>'
    assert read(page).text == read(page, layouts=[Layout(embedded="window.DATA =", body="$.content")]).text == TEXT


def test_a_script_before_the_html_and_text_after_its_end():
    page = "<script>var a = 1;</script>" + article().replace("<h1>", "</body></html><h1>")
    assert read(page).text == TEXT


def test_six_extractions_give_six_equal_bodies():
    assert [read(article([SENTENCE] * 1 + PARAGRAPHS)).text for _ in range(6)] == [f"{SENTENCE}\n{TEXT}"] * 6


def test_a_rule_that_no_longer_matches_falls_back():
    found = read(article(), layouts=[Layout(body="//div[@id='gone']")])
    assert (found.extractor, found.text) == ("generic", TEXT)


@pytest.mark.parametrize("noise", ["rule", "statistical", "visual"])
def test_each_way_of_removing_noise_keeps_the_body_and_drops_the_side(noise):
    text = read(article(), noise=noise).text
    assert TEXT in text
    assert "体育馆" not in text


@both_paths
def test_replies_are_kept_apart_from_the_text(layouts):
    found = read(article(after=posts(["最热评论", *REPLIES])), layouts=layouts)
    assert found.text == TEXT
    assert [(reply.author, reply.text) for reply in found.replies] == [
        (f"读者{n}号", t) for n, t in enumerate(REPLIES, 1)
    ]


def test_a_thread_is_its_first_post_and_replies():
    thread = frame(f"<h1>{TITLE}</h1>{posts([PARAGRAPHS[0], *REPLIES], 'post')}")
    found = read(thread, "https://bbs.example/forum/thread-12345-1.html")
    assert (found.page_type, found.text) == ("forum", PARAGRAPHS[0])
    assert [reply.text for reply in found.replies] == REPLIES


def test_a_post_keeps_its_lists_and_code():
    steps = f"<p>{PARAGRAPHS[0]}</p><ol><li>先买票</li><li>再进站</li></ol><pre>G1024</pre>"
    thread = frame(f"<h1>{TITLE}</h1>{posts([steps, *(f'<p>{reply}</p>' for reply in REPLIES)], 'post')}")
    found = read(thread, "https://bbs.example/forum/thread-12345-1.html")
    assert found.text.split("\n") == [PARAGRAPHS[0], "先买票", "再进站", "G1024"]


def test_an_article_that_passes_for_a_thread_keeps_its_text(monkeypatch):
    monkeypatch.setattr("redian.algorithms.extraction.generic.classify", lambda *_: "forum")
    comments = posts(REPLIES * 3).replace('class="text"', 'class="comment-body"')
    found = read(article(PARAGRAPHS[:1], after=comments))
    assert (found.text, [reply.text for reply in found.replies]) == (PARAGRAPHS[0], REPLIES * 3)


def test_a_short_article_is_told_from_the_teasers_under_it():
    card = '<div class="card"><h3><a href="/{}">另一条新闻的标题</a></h3><p>{}</p></div>'
    cards = "".join(card.format(n, text) for n, text in enumerate(PARAGRAPHS[1:] * 5))
    page = article(PARAGRAPHS[:1], after=cards, head=f'<meta name="description" content="{PARAGRAPHS[0][:60]}">')
    assert read(page).text == PARAGRAPHS[0]


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        ('<title>示例网</title><div id="app"></div><footer>© 2025 示例网 版权所有</footer>', "no text"),
        ("", "no text"),
        (frame(teasers(40), "社会频道_示例网"), "list page"),
        ("<title>404</title><h1>页面不存在</h1><p>您访问的页面不存在，请返回首页。</p>", "error page"),
        (f'<title>{TITLE}</title><h1>{TITLE}</h1><video src="a.mp4"></video>', "video page"),
        ("%PDF-1.4 stream", "not HTML"),
        ('{"items": []}', "not HTML"),
        (" " * (MAX_BYTES + 1), "too large"),
        ("<i>a</i>" * (MAX_ELEMENTS + 1), "too large"),
        ("a<br>" * 30_000, "too large"),
        ("<div>" * (MAX_DEPTH + 9) + SENTENCE, "too deep"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_what_is_no_article_is_a_reject_with_its_reason(page, reason):
    assert read(page, "https://news.example/society/").reject_reason == reason


@pytest.fixture
def cpu_limit():
    """Fail a test that takes ten seconds of CPU. These need a small part of one, and a stall takes minutes."""
    earlier = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("the extraction stalled"))
    signal.setitimer(signal.ITIMER_VIRTUAL, 10)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, earlier)


def test_a_style_sheet_of_megabytes_does_not_stall(cpu_limit):
    sheet = ".a,.b>i{top:0;margin:0 1px}" * 250_000 + ".terms{display:none}"
    assert read(article(head=f"<style>{sheet}</style>", inside=f"<div class='terms'>{SENTENCE}</div>")).text == TEXT


@pytest.mark.parametrize("filler", ["1", "1-", "，", " ", "来源：", "<", '"content":"', "_", "下一页"])
def test_a_long_run_of_one_thing_does_not_stall(filler, cpu_limit):
    """A pattern that backtracks would take hours on these."""
    run = filler * 100_000
    found = read(article(byline=run, inside=f"<p>{run}</p><script>{run}</script>", title=run))
    assert found.reject_reason is None
    assert found.text
