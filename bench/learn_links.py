"""Which links `redian sources add` takes from real list pages, by their addresses and labels alone.

    python -m bench.learn_links ../shared/data/pages/lists

The pages that the links lead to are not saved, so this leaves out the command's check of a sample of each kind.
What is an article, and where the main list is, are model-labelled. Threads and answers count as articles.
"""

import gzip
import re
import sys
from pathlib import Path

from redian.algorithms.extraction.selectors import select
from redian.core.urls import host_of
from redian.ingest.crawl.identity import site_of
from redian.ingest.crawl.response import Response
from redian.ingest.learn.addresses import article_pattern
from redian.ingest.learn.html_lists import HtmlList

NETEASE = (
    r"^https?://(?!comment\.|act\.)[\w.]+163\.com/(.*/)?(\d\d/\d{4}/\d\d|article|article/detail)/[0-9A-Z]{16}\.html"
)
NONE = "$^"

# For each file: the page's address, a pattern for an article's, and the links of the main list.
PAGES = {
    "gne-list-163-1": ("news.163.com/", NETEASE, ".ndi_main a"),
    "gne-list-163-2": ("news.163.com/", NETEASE, ".ndi_main a"),
    "gne-list-netease_forum-1": ("n.netease.com/forum-9-1.html", r"/thread-|mod=viewthread", "#threadlisttableid a"),
    "gne-list-tieba-1": ("tieba.baidu.com/f", r"/p/\d+", "#thread_list a"),
    "gerapy-dfa66_announcement": ("www.dfa66.com/dfaets/news/", r"/contents/", "ul.glist a"),
    "gerapy-hrfund_announcement": ("www.hr-fund.com.cn/news/", NONE, "a"),  # It lists only PDF files.
    "gerapy-hsqhfunds_announcement": ("www.hsqhfunds.com/front/", NONE, "a"),  # So does this.
    "gerapy-netease_international_news": ("news.163.com/world/", NETEASE, ".ndi_main a"),
    "gerapy-netease_leaderboard_news": ("news.163.com/rank/", NETEASE, ".tabBox a"),
    "gerapy-netease_rolling_news": ("news.163.com/latest/", NETEASE, "ul.list_txt a"),
    "gerapy-rtfund_xxpl": ("www.rtfund.com/main/xxpl/", r"/main/a/", "#expertList1 a"),
    "gerapy-tencent_important_news": ("news.qq.com/", r"/omn/\d|qq\.com/a/|/rain/a/", "#List a"),
    "gerapy-zhihu_search_result": ("www.zhihu.com/search", r"/p/\d+|/question/\d+", ".SearchResult-Card a"),
    "lists-ifeng-index-2019": ("news.ifeng.com/", r"//(?!v\.)\w+\.ifeng\.com/c/", "ul.news-stream-basic-news-list a"),
    "lists-ogs-sohu": ("www.sohu.com/", r"sohu\.com/a/\d", ".main a"),
    "lists-ogs-baidu": ("www.baidu.com/s", r"/link\?url=|baijiahao\.baidu\.com/s", "#content_left h3 a"),
}


def counts(folder: Path, name: str) -> tuple[int, int, int, int]:
    """Count a page's links: those taken, the articles among them, the main list's articles, and those taken of it."""
    address, is_article, main = PAGES[name]
    url = f"https://{address}"
    page = HtmlList(Response(url, 200, {}, gzip.decompress((folder / f"{name}.html.gz").read_bytes())))
    labels = {link: text for link, text in page.labels().items() if site_of(host_of(link)) == site_of(host_of(url))}
    pattern = article_pattern(labels) or NONE
    taken = {link for link in labels if re.search(pattern, link)}
    articles = {link for link in page.anchors.values() if re.search(is_article, link)}
    wanted = articles & {page.anchors.get(link) for link in select(main, page.root)}
    return len(taken), len(taken & articles), len(wanted), len(wanted & taken)


if __name__ == "__main__":
    rows = {name: counts(Path(sys.argv[1]), name) for name in PAGES}
    rows["all"] = tuple(map(sum, zip(*rows.values(), strict=True)))
    for name, (taken, right, wanted, found) in rows.items():
        print(f"{name:36}{right:>5} of {taken:>4} taken are articles;{found:>5} of the main list's {wanted:>4}")
