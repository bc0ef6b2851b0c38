"""A picture of how a page was understood: its five regions, and the lines chosen from them.

It is drawn from the page's text alone. None of the page's markup is copied, so it loads and runs nothing.
"""

import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, PackageLoader

from redian.algorithms.extraction.boxes import box_of
from redian.algorithms.extraction.document import Element
from redian.algorithms.extraction.extract import Extraction, Found
from redian.algorithms.extraction.outline import outline_of
from redian.algorithms.extraction.regions import REGIONS
from redian.algorithms.extraction.tree import Line
from redian.errors import RedianError

_ROW = 20
"""The height of every row in pixels, so that the picture's height is known without laying it out."""
_LONGEST_RUN = {"body": 40, "reply": 16}
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


@dataclass(frozen=True)
class Picture:
    html: str
    height: int


@dataclass(frozen=True)
class _Row:
    role: str
    text: str
    block: str = ""


def draw(found: Found, extraction: Extraction) -> Picture:
    outline = outline_of(found.root)
    roles = _roles(outline.tree.lines, found)
    rows: dict[str, list[_Row]] = {region: [] for region in REGIONS}
    for line, role, region in zip(outline.tree.lines, roles, outline.regions, strict=True):
        rows[region].append(_Row(role, line.text, _selector(line.node.element)))
    if "body" not in roles:  # It came from a script.
        rows["centre"] += [_Row("body", line.text, "embedded") for line in found.body]
    rows = {region: _shortened(region_rows) for region, region_rows in rows.items()}
    boxes = [
        (box, role, region)
        for line, role, region in zip(outline.tree.lines, roles, outline.regions, strict=True)
        if (box := box_of(line.node.element)) and box.shown and not line.node.children
    ]
    extent = (
        max((box.x + box.width for box, *_ in boxes), default=0),
        max((box.y + box.height for box, *_ in boxes), default=0),
    )
    middle = max(len(rows[region]) for region in ("left", "centre", "right"))
    height = _ROW * (len(rows["top"]) + middle + len(rows["bottom"])) + 400
    template = Environment(loader=PackageLoader("redian.algorithms.extraction", "."), autoescape=True).get_template(
        "explain.html"
    )
    return Picture(template.render(page=extraction, rows=rows, boxes=boxes, extent=extent, row=_ROW), height)


def _roles(lines: list[Line], found: Found) -> list[str]:
    """Return the part that each line of a page plays in its extraction.

    A rule reads the body on its own, so lines are known by their text and their place in the markup.
    """
    chosen = [
        *((line, "body") for line in found.body),
        *((line, "reply") for post in found.replies for line in post.lines),
        *([(found.headline, "title")] if found.headline else []),
    ]
    roles = {(line.node.element, line.text): role for line, role in chosen}
    return [roles.get((line.node.element, line.text), "link" if line.link_density > 0.5 else "other") for line in lines]


def _selector(element: Element) -> str:
    names = element.get("class", "").split()
    return element.tag + (f"#{element.get('id')}" if element.get("id") else f".{names[0]}" if names else "")


def _shortened(rows: list[_Row]) -> list[_Row]:
    """Shorten each long run of lines with one role to its ends."""
    kept: list[_Row] = []
    for role, group in groupby(rows, lambda row: "other" if row.role == "link" else row.role):
        run, half = list(group), _LONGEST_RUN.get(role, 12) // 2
        if len(run) > 2 * half + 1:
            run[half:-half] = [_Row("gap", f"… {len(run) - 2 * half} more lines")]
        kept += run
    return kept


def save(picture: Picture, path: Path) -> None:
    if path.suffix.lower() == ".png":
        path.write_bytes(_screenshot(picture))
    else:
        path.write_text(picture.html, "utf-8")


def _screenshot(picture: Picture) -> bytes:
    if not (browser := next(filter(None, map(shutil.which, _BROWSERS)), None)):
        raise RedianError("a .png needs Chrome or Chromium on the PATH; ask for an .html file instead")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page, image = Path(folder, "page.html"), Path(folder, "page.png")
        page.write_text(picture.html, "utf-8")
        command = [
            *(browser, "--headless", "--hide-scrollbars", f"--user-data-dir={folder}/profile"),
            "--no-sandbox",  # Chrome has none for root, and this page holds only escaped text.
            *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"),
            *(f"--window-size=1280,{min(picture.height, 12_000)}", f"--screenshot={image}", page.as_uri()),
        ]
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=60)
        except subprocess.SubprocessError:
            raise RedianError("Chrome could not draw the picture; ask for an .html file instead") from None
        return image.read_bytes()
