"""An invented news site's pages."""

from datetime import datetime
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.extract import extract
from tests.news import FOG, MUSEUM, RAIL

ZONE = ZoneInfo("Asia/Shanghai")
FETCHED = datetime(2025, 3, 2, 12, tzinfo=ZONE)
TITLE = "青岚-云溪高铁开通"
PARAGRAPHS = [RAIL, MUSEUM, FOG]
BYLINE = "2025-03-02 08:05 来源：青岚日报 作者：林小满"


def teasers(count, name="图书馆"):
    items = (
        f'<li><a href="/news/{n}.html">第{n}座{name}在城北新区落成并向市民开放</a> 03-01</li>' for n in range(count)
    )
    return f"<ul>{''.join(items)}</ul>"


def frame(main, title=f"{TITLE}_社会频道_示例网", head=""):
    menu = "".join(f'<a href="/{n}">{name}</a> ' for n, name in enumerate(["首页", "国内", "国际", "财经", "体育"]))
    return f"""<html><head><title>{title}</title>{head}</head><body><div class="nav">{menu}</div>
    <div class="wrap"><div class="main left">{main}</div><div class="side right">{teasers(6, "体育馆")}</div></div>
    <div class="footer">关于我们 联系方式 示例网版权所有</div></body></html>"""


def article(paragraphs=PARAGRAPHS, byline=BYLINE, inside="", after="", **options):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    main = f"""<div class="crumb"><a href="/">首页</a> &gt; <a href="/s">社会</a> &gt; 正文</div>
    <h1>{TITLE}</h1><div class="info">{byline}</div><div class="content">{text}{inside}</div>{after}"""
    return frame(main, **options)


def posts(texts, kind="comment"):
    blocks = (
        f"""<div class="{kind}"><div class="meta"><a class="user" href="/user/{n}">读者{n}号</a>
        <span class="time">2025-03-02 09:1{n}</span></div><div class="text">{text}</div>
        <div class="actions"><a href="#">回复</a> <a href="#">点赞</a></div></div>"""
        for n, text in enumerate(texts)
    )
    return f'<div class="{kind}-list">{"".join(blocks)}</div>'


def read(page, url="https://news.example/2025/a.html", **options):
    body = page.encode() if isinstance(page, str) else page
    return extract(body, url=url, **{"fetched_at": FETCHED, "zone": ZONE, **options})
