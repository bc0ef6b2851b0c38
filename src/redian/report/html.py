"""The hot-topics page: one HTML file with its data, styles and script, which loads nothing else."""

import base64
import hashlib
import json
from pathlib import Path

from redian.home import Home
from redian.report.contents import Limits, contents
from redian.report.reader import reading

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("words.js", "data.js", "parts.js", "ranking.js", "story.js", "search.js", "health.js", "app.js")


def render_page(home: Home, limits: Limits | None = None) -> str:
    with reading(home) as reader:
        data = contents(reader, home.settings.timezone, limits or Limits())
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    return _asset("page.html").format(
        # The browser runs this script and no other, and fetches nothing, whatever a headline holds.
        policy=f"default-src 'none'; img-src data:; style-src '{_hash(style)}'; script-src '{_hash(script)}'",
        style=style,
        script=script,
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
