"""Turning a stored page into a record: an article, or a reject with its reason."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from html import escape
from typing import Any
from zoneinfo import ZoneInfo

from redian.algorithms.extraction import extract as page
from redian.algorithms.extraction.document import tidy
from redian.algorithms.extraction.rule import CommonRule, Layout, load_common
from redian.core.days import day_of, end_of, start_of
from redian.core.ids import article_id
from redian.home import Home
from redian.ingest.crawl.sources import rules_of
from redian.lake.crawls import TAKEN_DOWN, TOO_OLD
from redian.lake.digests import digest
from redian.user_files.rules import Rule, source_for
from redian.user_files.settings import ExtractSettings

_HAN, _KANA = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3040-\u30ff]")

_NO_ARTICLE_SHOWN = ("no text", "error page")
"""The reasons for which a login wall, a script's empty shell or a notice of deletion is rejected."""
_FEED_LAYOUT = Layout(title="//title", body="//body")


def is_served_by_feed(row: Mapping[str, Any]) -> bool:
    """Say whether a row of pages has its feed's text to stand in for a page that gives no article."""
    return bool(row.get("feed_html")) and row.get("error") not in (TOO_OLD, TAKEN_DOWN)


@dataclass(frozen=True)
class Extractor:
    """The rules and settings that turn a row of pages into a record."""

    rules: Mapping[str, Rule]
    common: CommonRule
    settings: ExtractSettings
    zone: ZoneInfo
    max_age_days: int

    @classmethod
    def of(cls, home: Home) -> "Extractor":
        rules, settings = rules_of(home), home.settings
        return cls(rules, load_common(home.rules), settings.extract, settings.timezone, settings.crawl.max_age_days)

    def digest(self, sources: frozenset[str]) -> str:
        """Return a digest of what these sources' records depend on, which a rule's lists and rate are not part of."""
        rules = {
            name: [
                rule.model_dump(mode="json", include={"layouts", "noise", "timezone", "categories", "same_page"}),
                list(rule.categories),
            ]
            for name, rule in self.rules.items()
            if name in sources
        }
        shared = [self.common.model_dump(mode="json"), self.settings, self.zone, self.max_age_days]
        return digest(page.VERSION, rules, shared)

    def source_of(self, row: Mapping[str, Any]) -> str:
        """Return a page's source. One from a WARC file joins its site's source once that site has a rule."""
        is_unruled = row["crawl_day"] is None and row["source"] not in self.rules
        return (is_unruled and source_for(self.rules, row["url"])) or row["source"]

    def record(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Turn a row of pages into an article or a reject, whatever the page holds."""
        record = {name: row[name] for name in ("url", "title", "channel", "received_at", "crawl_day")}
        record |= {"article_id": article_id(row["url"]), "source": self.source_of(row)}
        outcome = record | {"reject_stage": "crawl", "reject_reason": row.get("error") or "page expired"}
        try:
            if row.get("body") is not None:
                outcome = self._with_page(record, row)
            is_lost = row.get("error") or outcome.get("reject_reason") in _NO_ARTICLE_SHOWN
            return self._with_feed_text(record, row) if is_lost and is_served_by_feed(row) else outcome
        except Exception as error:
            return record | {"reject_stage": "extract", "reject_reason": page.unforeseen(error, row["url"])}

    def _with_feed_text(self, record: dict[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
        """Make the article of a link from the title, time and text that its feed gave."""
        html = f"<title>{escape(row['title'] or '')}</title><body>{row['feed_html']}"
        as_page = {"body": html.encode(), "later_parts": [], "fetched_at": row["received_at"], "final_url": None}
        return self._with_page(record, {**row, **as_page}, is_from_feed=True) | {"extractor": "generic"}

    def _with_page(self, record: dict[str, Any], row: Mapping[str, Any], is_from_feed: bool = False) -> dict[str, Any]:
        rule = self.rules.get(record["source"])
        is_unruled = not rule and row["crawl_day"] is None
        noise = (rule and rule.noise) or self.settings.noise
        if is_unruled and noise == "auto":  # Such a page is rejected unless it is Chinese, so trafilatura is spared.
            noise = "model"
        read = partial(
            page.extract,
            url=row["url"],
            fetched_at=row["fetched_at"],
            zone=(rule and rule.timezone) or self.zone,
            layouts=[_FEED_LAYOUT] if is_from_feed else rule.layouts if rule else (),
            common=self.common,
            noise=noise,
        )
        first, *later = map(read, [row["body"], *row["later_parts"]])
        if is_from_feed:  # A date in the text is not the article's.
            first = replace(first, published_at=None, date_origin=None, time_is_known=False)
        published_at, date_origin, time_is_known = self._date(first, row)
        record = record | {"title": first.title or tidy(row["title"] or "") or None, "extractor": first.extractor}
        record |= {"published_at": published_at, "date_origin": date_origin, "time_is_known": time_is_known}
        reason = first.reject_reason or (None if record["title"] else "no title")
        if row["crawl_day"] and (row["crawl_day"] - day_of(published_at, self.zone)).days > self.max_age_days:
            reason = reason or TOO_OLD
        if is_unruled and not _is_chinese(first.text):
            reason = reason or "not Chinese"  # Public archives hold every language.
        if reason:
            return record | {"reject_stage": "extract", "reject_reason": reason}
        # Where only the comments go on over the pages, each page repeats the text.
        texts = dict.fromkeys(part.text for part in (first, *later) if part.text and part.page_type != "error")
        return record | {
            "text": "\n".join(texts),
            "channel_category": rule and rule.category(row["channel"], row["url"]),
            "credited_source": first.credited_source,
            "author": first.author,
            "trail": " > ".join(first.trail) or None,
            "image_url": first.image_url,
            "final_url": (rule and rule.page_address(row.get("final_url") or row["url"])) or row.get("final_url"),
            "missed_fields": [] if is_from_feed else list(first.missed_fields),
            "replies": [vars(reply) for reply in first.replies],
        }

    def _date(self, found: page.Extraction, row: Mapping[str, Any]) -> tuple[datetime, str | None, bool]:
        """Return an article's time, where it came from, and whether it says more than the day."""
        if listed_at := row["listed_at"]:
            midnight = start_of(day_of(listed_at, self.zone), self.zone)
            # A list is trusted over an address, and adds the hour to a page that gives only its day.
            if found.date_origin == "url" or (found.published_at in (None, midnight) and not found.time_is_known):
                return listed_at, "list", listed_at != midnight
        if found.published_at:
            return found.published_at, found.date_origin, found.time_is_known
        if row["crawl_day"] is None:
            return row["fetched_at"], "warc", False
        return min(row["fetched_at"], end_of(row["crawl_day"], self.zone) - timedelta(seconds=1)), "crawl day", False


def _is_chinese(text: str) -> bool:
    han = len(_HAN.findall(text))
    return han > len(text) / 10 and han > 5 * len(_KANA.findall(text))
