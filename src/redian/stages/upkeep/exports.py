"""Deleting the reports and briefings in the home that quote a taken-down article or one of its copies."""

import io
import logging
import zipfile

from lxml import etree

from redian.home import OFFICE_SUFFIXES
from redian.lake.layout import DATABASE
from redian.stages.analysis.traced import quotes_taken_down
from redian.stages.editing.withheld import withholding
from redian.stages.engine.build import Build

_CHECKED = "state/exports-checked"
"""The file that says which takedowns the exported files were last checked against."""

log = logging.getLogger(__name__)


def delete_quoting(build: Build, takedowns: str) -> None:
    """Check the exported files once for each change of `takedowns`, which is the published edition's digest of them.

    Call this after publishing, because until then a new report would still be made from the old edition.
    """
    storage = build.lake.storage
    if not build.remembered(withholding).has_erased or storage.get(_CHECKED) == takedowns.encode():
        return
    for name, content in build.home.exported():
        if quotes_taken_down(build, text_of(name, content)):
            build.home.discard(storage.local / name)
            log.warning("take_down: deleted %s, which quoted a taken-down article; write it again if you need it", name)
    if (storage.local / DATABASE).exists():
        storage.fetch(DATABASE)  # This machine's mirror of a bucket's database would keep the old edition.
    storage.put(_CHECKED, takedowns.encode())


def text_of(name: str, content: bytes) -> str:
    """Return the words of an exported file. A workbook or a Word document is an archive of XML parts."""
    if not name.lower().endswith(OFFICE_SUFFIXES):
        return content.decode(errors="replace")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [etree.fromstring(archive.read(part)) for part in archive.namelist() if part.endswith(".xml")]
    return "\n".join(text for part in parts for text in part.itertext())
