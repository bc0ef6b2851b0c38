"""The demo's articles as they were written, by their URLs."""

from redian.cli.demo.news import articles
from redian.cli.demo.sites import SITES
from scripts.record_stages import ANCHOR

WRITTEN = {
    f"http://{host}{site.path_of(article)}": article
    for host, site in SITES.items()
    for article in articles(ANCHOR)
    if article.site == site.name and article.published_at.date() <= ANCHOR
}
