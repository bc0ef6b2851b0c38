"""Saved pages, read as the extract stage would read them but with no lake: the work behind `redian extract`."""

import gzip
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.document import MAX_BYTES, PageError
from redian.algorithms.extraction.extract import Extraction, extract, find
from redian.algorithms.extraction.rule import CommonRule, load_common
from redian.core.settings import ExtractSettings, Noise
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.rules import Rule, rule_for
from redian.ingest.crawl.sources import faults_of, rules_of
from redian.ingest.crawl.warc import WarcPage, read_warc


def read_pages(path: Path, url: str) -> Iterator[WarcPage]:
    """Yield a WARC file's pages, or the one page of an HTML file, which counts as fetched when it was saved."""
    try:
        with path.open("rb") as file:
            body = (gzip.open(file) if file.peek(2)[:2] == b"\x1f\x8b" else file).read(MAX_BYTES + 1)  # noqa: SIM115
        if body.startswith(b"WARC/"):
            yield from read_warc(path)
        else:
            yield WarcPage(url, datetime.fromtimestamp(path.stat().st_mtime, UTC), 200, None, body, 0)
    except (OSError, EOFError, zlib.error) as error:
        raise RedianError(f"{path} cannot be read ({getattr(error, 'strerror', None) or error})") from None


@dataclass(frozen=True)
class Reader:
    rules: Mapping[str, Rule]
    common: CommonRule
    settings: ExtractSettings
    zone: ZoneInfo

    @classmethod
    def of(cls, home: Home, use_rules: bool, noise: Noise | None) -> "Reader":
        rules = rules_of(home) if use_rules else {}
        if faults := faults_of(rules):  # Whoever is trying a rule on a page must not be shown another's result.
            raise RedianError("; ".join(faults.values()))
        settings = ExtractSettings(noise=noise) if noise else home.settings.extract
        return cls(rules, load_common(home.rules), settings, home.settings.timezone)

    def extract(self, page: WarcPage) -> Extraction:
        found = extract(page.body, url=page.url, **self._options(page))
        return found if page.status < 400 else replace(found, page_type="error", reject_reason=f"HTTP {page.status}")

    def explain(self, paths: Sequence[Path], url: str, target: Path) -> Extraction:
        """Draw the one page that the paths hold."""
        from redian.algorithms.extraction.explain import draw, save

        if target.suffix.lower() not in (".png", ".html"):
            raise RedianError(f"--explain writes a .png or an .html file, and {target} is neither")
        pages = list(islice((page for path in paths for page in read_pages(path, url)), 2))
        if len(pages) != 1:
            raise RedianError("--explain draws exactly one page")
        if target.exists() and target.samefile(paths[0]):
            raise RedianError(f"--explain would overwrite the page {target}; give it another name")
        extraction = self.extract(pages[0])
        try:
            save(draw(find(pages[0].body, pages[0].url, **self._options(pages[0])), extraction), target)
        except PageError as error:
            raise RedianError(f"{paths[0]} cannot be drawn: it is {error}") from None
        return extraction

    def _options(self, page: WarcPage) -> dict[str, Any]:
        rule = rule_for(self.rules, page.url)
        return {
            "fetched_at": page.fetched_at,
            "zone": (rule and rule.timezone) or self.zone,
            "layouts": rule.layouts if rule else (),
            "common": self.common,
            "settings": self.settings,
        }
