"""The formats of a client's report. Each one's library is loaded only when it is needed."""

from dataclasses import dataclass

from redian.core.choices import Format
from redian.presentation.client.composing import compose
from redian.presentation.client.document import Document
from redian.presentation.client.material import FOR_READING, FOR_WORKBOOK, Material
from redian.presentation.client.request import Request
from redian.reads.reader import Reader

_OFFICE = "application/vnd.openxmlformats-officedocument"


@dataclass(frozen=True)
class Written:
    document: Document
    media_type: str
    content: bytes


def write(reader: Reader, request: Request, form: Format) -> Written:
    document = compose(Material(reader, request, FOR_WORKBOOK if form == "xlsx" else FOR_READING))
    if form == "xlsx":
        from redian.presentation.client.workbook import as_workbook

        return Written(document, f"{_OFFICE}.spreadsheetml.sheet", as_workbook(document))
    if form == "docx":
        from redian.presentation.client.word import as_word

        return Written(document, f"{_OFFICE}.wordprocessingml.document", as_word(document))
    from redian.presentation.client.html import as_html

    return Written(document, "text/html", as_html(document))
