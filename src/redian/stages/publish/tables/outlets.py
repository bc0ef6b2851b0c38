"""The published table of outlets."""

import re
from collections import defaultdict

import pyarrow as pa
import pyarrow.compute as pc

from redian.ingest.crawl.identity import site_of
from redian.ingest.crawl.sources import rules_among
from redian.lake import tables as lake
from redian.stages.analysis.completeness import crawls_of_news
from redian.stages.analysis.home_files import load_outlets, load_style
from redian.stages.publish.declaring import TEXT, Published, Whole, published_table
from redian.stages.publish.edition import Edition

OUTLET_CLASS = (TEXT, "central, local, government, commercial, self_media, hk_mo_tw, foreign or unknown.")
_IN_ENGLISH = re.compile(r"\s+\([ -~]+\)$")


def _outlets(edition: Edition) -> pa.Table:
    build = edition.build
    outlets, style = build.once(load_outlets), build.once(load_style)
    sources = set(crawls_of_news(build.lake)["source"].unique().to_pylist())
    if build.stamp(lake.CATALOG, lake.WHOLE):
        catalog = build.lake.read(lake.CATALOG, lake.WHOLE, ["source", "is_current", "reject_reason"])
        articles = catalog.filter(pc.field("is_current") & pc.field("reject_reason").is_null())
        sources.update(articles["source"].unique().drop_null().to_pylist())
    of_site = defaultdict(list)
    for source in sorted(sources):
        site = site_of(source)
        of_site[site if outlets.of(source, site) == outlets.of(site) else source].append(source)
    # A crawled site that no list names is called what its rule calls it.
    rules = rules_among(build.home, [site for site in of_site if outlets.of(site).name == site])
    rows = []
    for site, own in sorted(of_site.items()):
        outlet = outlets.of(site)
        name = outlet.name
        if site.isascii() and (rule := rules.get(site)):
            name = _IN_ENGLISH.sub("", rule.site) or site
        row = {"site": site, "name": style.script(name), "class": outlet.outlet_class, "family": outlet.family}
        rows.append(row | {"sources": ", ".join(own)})
    return OUTLETS.from_rows(rows)


OUTLETS: Published = published_table(
    "outlets",
    "One row per site. A host that is another outlet than its site, such as mp.weixin.qq.com, has a row of its own.",
    Whole(_outlets),
    site=(TEXT, "Joins to articles."),
    name=(TEXT, "What its readers call it; the site itself if no list or rule names it."),
    **{"class": OUTLET_CLASS},
    family=(TEXT, "What it shares with outlets that mostly copy each other; null if it stands alone."),
    sources=(TEXT, "The values of articles.source that are this outlet, separated by a comma and a space."),
)
