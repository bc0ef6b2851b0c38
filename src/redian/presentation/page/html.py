"""The hot-topics page: one HTML file with its data, styles and script, which loads nothing else."""

import base64
import hashlib
import json
from pathlib import Path

from redian.home import Home
from redian.presentation.page.contents import Limits, Selection, contents
from redian.reads.editions import edition_mark, sure_takedowns
from redian.reads.reader import reading
from redian.stages.publish.manifest import latest_manifest

_ASSETS = Path(__file__).with_name("assets")
_VIEWS = (
    "ranking.js",
    "moment.js",
    "versions.js",
    "spread.js",
    "query.js",
    "corrections.js",
    "mentions.js",
    "telling.js",
    "story.js",
    "search.js",
    "watchlist.js",
    "subjects.js",
    "health.js",
)
_STYLES = ("page.css", "subjects.css", "telling.css", "versions.css", "desk.css", "drafts.css")
_SHARED = ("words.js", "data.js", "address.js", "theme.js", "server.js", "parts.js", "faults.js")
_DESK = ("desk-words.js", "desk.js", "desk-form.js", "desk-lines.js", "desk-list.js", "drafts.js", "messages.js")
_SCRIPTS = (*_SHARED, *_DESK, *_VIEWS, "places.js", "following.js", "app.js")


def render_page(
    home: Home, limits: Limits | None = None, selection: Selection | None = None, is_served: bool = False
) -> str:
    """Render the page. One that `is_served` asks its own server, through `live.py`, for what it does not hold."""
    manifest = latest_manifest(home.storage)
    # These are read first, so that a publish in between makes the page load itself again.
    served = _of_the_server(home) if is_served else {}
    with reading(home) as reader:
        data = contents(reader, home.settings.timezone, limits or Limits(), selection or Selection())
    style, script = "".join(map(_asset, _STYLES)), "\n".join(map(_asset, _SCRIPTS))
    # The browser runs this script and no other, and fetches nothing else, whatever a headline holds.
    policy = f"default-src 'none'; img-src data:; style-src '{_hash(style)}'; script-src '{_hash(script)}'"
    return _asset("page.html").format(
        policy=f"{policy}; connect-src 'self'" if is_served else policy,
        style=style,
        script=script,
        data=as_script_data(
            data | served | {"is_served": is_served, "published_at": manifest and manifest.published_at.isoformat()}
        ),
    )


def _of_the_server(home: Home) -> dict[str, object]:
    """Return what only a served page holds. A file may be mailed, so it does not say where the home is."""
    address = home.address if home.is_bucket else str(home.path.absolute())
    return {"edition": edition_mark(home), "takedowns": sure_takedowns(home), "home": address}


def as_script_data(data: object) -> str:
    """Encode data as JSON that cannot end the script element which holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
