"""Saved pages, read as the extract stage would read them but with no lake: the work behind `redian extract`."""

import gzip
import re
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
from redian.core.choices import Noise
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.sources import faults_of, rules_of
from redian.ingest.crawl.warc import WarcPage, read_warc
from redian.user_files.rules import Rule, rule_for
from redian.user_files.settings import ExtractSettings

_PAGE_NAME = re.compile(r"\.(?:[sx]?html?|warc)(?:\.gz)?$", re.IGNORECASE)
_PAGE_START = re.compile(rb"\W*(?:<(?:\?xml|!--)[^>]*>\s*)*<(?:!doctype html|html)\b", re.IGNORECASE)


def pages_in(folder: Path) -> tuple[list[Path], int]:
    """Return the saved pages in a folder and those under it, by name, and the number of other files.

    Hidden files are not counted, nor is what a browser saves beside `NAME.html` in `NAME_files`.
    """
    pages, others = list[Path](), 0
    for path in sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        if path.is_dir() and not path.is_symlink():
            stem = path.name.removesuffix("_files")
            if stem == path.name or not any(path.with_name(f"{stem}{end}").exists() for end in (".html", ".htm")):
                inner, more = pages_in(path)
                pages, others = pages + inner, others + more
        elif _PAGE_NAME.search(path.name) or _starts_as_page(path):
            pages.append(path)
        else:
            others += 1
    return pages, others


def _starts_as_page(path: Path) -> bool:
    """Say whether a file is HTML whatever its name, as one that wget saved as `show.php?id=7` is."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_PAGE_START.match(file.read(1000)))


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
    noise: Noise | None
    """The way that the user asked for, which outranks a rule's and the settings'."""

    @classmethod
    def of(cls, home: Home, use_rules: bool, noise: Noise | None) -> "Reader":
        rules = rules_of(home) if use_rules else {}
        if faults := faults_of(rules):  # Whoever is trying a rule on a page must not be shown another's result.
            raise RedianError("; ".join(faults.values()))
        return cls(rules, load_common(home.rules), home.settings.extract, home.settings.timezone, noise)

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
            "noise": self.noise or (rule and rule.noise) or self.settings.noise,
        }
