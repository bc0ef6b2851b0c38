"""`redian extract`: what the extractor makes of saved pages."""

from __future__ import annotations

import json
import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err, out
from redian.core.plurals import counted
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.algorithms.extraction.extract import Extraction

app = typer.Typer()


class Noise(StrEnum):
    auto = "auto"
    model = "model"
    trafilatura = "trafilatura"
    rule = "rule"
    statistical = "statistical"
    visual = "visual"


@app.command()
def extract(
    paths: Annotated[
        list[Path], typer.Argument(help="HTML or WARC files, gzipped or not, or folders.", metavar="PATH...")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each page.")] = False,
    url: Annotated[str, typer.Option(help="Where an HTML file came from; its host picks the rule.")] = "",
    no_rules: Annotated[bool, typer.Option("--no-rules", help="Use no site's rule.")] = False,
    noise: Annotated[Noise | None, typer.Option(help="How to find the body without a site's rule.")] = None,
    explain: Annotated[Path | None, typer.Option(help="Draw one page's regions to this .png or .html file.")] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Read the title, time, text and replies of saved pages."""
    from redian.algorithms.extraction.extract import Extraction
    from redian.cli.diagnose.saved_pages import Reader, read_pages

    reader = Reader.of(Home(home), use_rules=not no_rules, noise=noise.value if noise else None)
    show = _show_json if as_json else _show_text
    paths = [file for path in paths for file in (_files_of(path) if path.is_dir() else [path])]
    if explain:
        show(reader.explain(paths, url, explain), paths[0], url)
        return
    faults = []
    for path in paths:
        try:
            for page in read_pages(path, url):
                show(reader.extract(page), path, page.url)
        except RedianError as error:  # The other files are still read, and the lines still match the pages.
            faults.append(str(error))
            show(Extraction(reject_reason="unreadable file"), path, url)
    if faults:
        raise RedianError("; ".join(faults))


def _files_of(folder: Path) -> list[Path]:
    from redian.cli.diagnose.saved_pages import pages_in

    try:
        pages, others = pages_in(folder)
    except OSError as error:
        raise RedianError(f"{error.filename} cannot be read ({error.strerror})") from None
    if not pages:
        raise RedianError(f"{folder} holds no HTML or WARC file")
    if others:
        err.print(f"{folder}: passed over {counted(others, 'file')} of neither HTML nor WARC", soft_wrap=True)
    return pages


def _show_json(found: Extraction, path: Path, url: str) -> None:
    fields = {"source" if name == "credited_source" else name: value for name, value in asdict(found).items()}
    fields["published_at"] = found.published_at and found.published_at.isoformat(timespec="seconds")
    line = json.dumps({"path": str(path), "url": url or None, **fields}, ensure_ascii=False)
    sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")


def _show_text(found: Extraction, path: Path, url: str) -> None:
    facts = {
        "page": url or path,
        "type": f"{found.page_type} (extractor: {found.extractor})",
        "rejected": found.reject_reason,
        "published": found.published_at and f"{found.published_at:%Y-%m-%d %H:%M %z} (from: {found.date_origin})",
        "missed": ", ".join(found.missed_fields),
        "source": found.credited_source,
        "author": found.author,
        "trail": " > ".join(found.trail),
        "image": found.image_url,
    }
    out.print(found.title or "(no title)", style="bold", soft_wrap=True)
    for name, value in facts.items():
        if value:
            out.print(f"{name:10}{value}", style="dim", soft_wrap=True)
    out.print(f"\n{found.text}\n", soft_wrap=True)
    for reply in found.replies:
        out.print(f"↳ {reply.author or 'reply'}: {reply.text}\n", soft_wrap=True)
