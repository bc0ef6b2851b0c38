"""The report as a Word document, with charts that Word can edit."""

import io
import zipfile
from datetime import UTC, datetime

import docx
from docx.document import Document as WordDocument
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Emu, Pt, RGBColor
from docx.table import _Cell
from docx.text.paragraph import Paragraph
from lxml import etree

from redian.presentation.client.document import (
    HOT,
    INK,
    LINE,
    LINK,
    PAPER,
    SOFT,
    Cell,
    Document,
    Entry,
    Section,
    Table,
    as_text,
)
from redian.presentation.client.workbook import chart_height, section_as_workbook

_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN = Cm(21), Cm(29.7), Cm(2)
_TEXT_WIDTH = _PAGE_WIDTH - 2 * _MARGIN
_DIGIT = Cm(0.165)
_FONTS = f'<w:rFonts {nsdecls("w")} w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="Microsoft YaHei"/>'
_STYLES = {
    # For each, its size in points, its colour, and the points of space before and after it.
    "Normal": (10.5, INK, 0, 6),
    "Title": (24, INK, 0, 6),
    "Heading 1": (14, HOT, 18, 4),
    "Heading 2": (11, INK, 10, 2),
    "Body Text 2": (9.5, INK, 2, 2),
    "Body Text 3": (9, SOFT, 2, 4),
}
_CELL, _NOTE = "Body Text 2", "Body Text 3"
_RULES = f"""
    <w:tblBorders {nsdecls("w")}>
        <w:bottom w:val="single" w:sz="4" w:color="{LINE[1:]}"/>
        <w:insideH w:val="single" w:sz="4" w:color="{LINE[1:]}"/>
    </w:tblBorders>
"""


def as_word(document: Document) -> bytes:
    file = _blank(document)
    file.add_heading(as_text(document.title), 0)
    file.add_paragraph(document.period, _NOTE)
    file.add_paragraph(as_text(document.overview.note))
    for notice in document.notices:
        file.add_paragraph(style=_NOTE).add_run(as_text(f"⚠ {notice}")).font.color.rgb = _colour(HOT)
    _add_table(file, document.overview.table)
    for number, section in enumerate(document.sections, 1):
        file.add_heading(section.title, 1)
        file.add_paragraph(section.note, _NOTE).paragraph_format.keep_with_next = bool(section.table.rows)
        if section.chart:
            _add_chart(file, section, number)
        if section.table.rows and not section.is_only_chart:
            _add_table(file, section.table)
    file.add_heading(document.method_title, 1)
    for text in document.method:
        file.add_paragraph(as_text(text), _NOTE)
    file.save(content := io.BytesIO())
    return content.getvalue()


def _blank(document: Document) -> WordDocument:
    """Make an A4 document with the report's styles and page numbers, and no trace of the library's template."""
    file = docx.Document()
    about, page = file.core_properties, file.sections[0]
    about.title, about.author, about.comments = document.title, "", ""
    about.language = "zh-CN" if document.language == "zh" else "en-US"
    about.created = about.modified = datetime.now(UTC)
    page.page_width, page.page_height = _PAGE_WIDTH, _PAGE_HEIGHT
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    for name, (size, colour, before, after) in _STYLES.items():
        style = file.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), _colour(colour)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
        letters = style.element.get_or_add_rPr()
        letters.replace(letters.get_or_add_rFonts(), parse_xml(_FONTS))
    # The template is one of Word 2010, in Japanese. Word would open it in compatibility mode, with Japanese fonts.
    settings = file.settings.element
    for language in (*file.styles.element.iter(qn("w:lang")), *settings.iter(qn("w:themeFontLang"))):
        language.set(qn("w:eastAsia"), "zh-CN")
    for setting in settings.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")
    for rule in file.styles["Title"].element.iter(qn("w:bottom")):
        rule.attrib.clear()
        rule.attrib.update({qn("w:val"): "single", qn("w:sz"): "12", qn("w:space"): "4", qn("w:color"): HOT[1:]})
    footer = page.footer.paragraphs[0]
    footer.style, footer.alignment = file.styles[_NOTE], WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    return file


def _add_table(file: WordDocument, table: Table) -> None:
    grid = file.add_table(0, len(table.shown_columns))
    grid._tbl.tblPr.find(qn("w:tblW")).addnext(parse_xml(_RULES))
    grid.autofit = False
    widths = [table.columns[place].width * _DIGIT for place in table.shown_columns]
    widths[widths.index(max(widths))] += _TEXT_WIDTH - sum(widths)  # The widest column takes up the difference.
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Emu(width)
    for number, cells in enumerate([[column.name for column in table.columns], *table.rows]):
        is_header = number == 0
        if not is_header and (subheading := table.subheading(number - 1)):
            across = grid.add_row().cells
            paragraph = across[0].merge(across[-1]).paragraphs[0]
            paragraph.style = "Heading 2"
            paragraph.add_run(subheading)
        row = grid.add_row()
        for mark in ("cantSplit", "tblHeader") if is_header else ("cantSplit",):
            row._tr.get_or_add_trPr().append(parse_xml(f"<w:{mark} {nsdecls('w')}/>"))
        for place, box in zip(table.shown_columns, row.cells, strict=True):
            _fill(box, cells[place], is_header)
            box.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT if table.is_numeric(place) else None


def _fill(box: _Cell, cell: Cell, is_header: bool) -> None:
    paragraph = box.paragraphs[0]
    paragraph.style = _NOTE if is_header else _CELL
    paragraph.add_run(as_text(cell)).bold = isinstance(cell, Entry)
    if is_header:
        paragraph.paragraph_format.keep_with_next = True
        box._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:fill="{PAPER[1:]}"/>'))
    if isinstance(cell, Entry) and cell.url:
        _link(paragraph, cell.url)
    if isinstance(cell, Entry) and cell.passage:
        box.add_paragraph(as_text(cell.passage), _NOTE)


def _link(paragraph: Paragraph, url: str) -> None:
    """Make a link of a paragraph's only run."""
    (run,) = paragraph.runs
    run.font.color.rgb = _colour(LINK)
    target = paragraph.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    link = parse_xml(f'<w:hyperlink {nsdecls("w", "r")} r:id="{target}"/>')
    link.append(run._r)
    paragraph._p.append(link)


def _add_chart(file: WordDocument, section: Section, number: int) -> None:
    """Add a section's chart. Word and Excel store a chart alike, so it is taken from the workbook that has its data."""
    package, workbook = file.part.package, section_as_workbook(section)
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        space = etree.fromstring(archive.read("xl/charts/chart1.xml"))
    # A part numbers its relationships from rId1, and the chart has only the one to its workbook.
    space.replace(space.find(qn("c:printSettings")), parse_xml(f'<c:externalData {nsdecls("c", "r")} r:id="rId1"/>'))
    markup = etree.tostring(space, xml_declaration=True, encoding="UTF-8", standalone=True)
    chart = Part(package.next_partname("/word/charts/chart%d.xml"), CONTENT_TYPE.DML_CHART, markup, package)
    data = Part(package.next_partname("/word/embeddings/data%d.xlsx"), CONTENT_TYPE.SML_SHEET, workbook, package)
    chart.relate_to(data, RELATIONSHIP_TYPE.PACKAGE)
    drawing = f"""
        <w:drawing {nsdecls("w", "wp", "a", "c", "r")}><wp:inline>
            <wp:extent cx="{_TEXT_WIDTH}" cy="{round(_TEXT_WIDTH * chart_height(section))}"/>
            <wp:docPr id="{number}" name="{section.title}"/>
            <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">
                <c:chart r:id="{file.part.relate_to(chart, RELATIONSHIP_TYPE.CHART)}"/>
            </a:graphicData></a:graphic>
        </wp:inline></w:drawing>
    """
    file.add_paragraph().add_run()._r.append(parse_xml(drawing))


def _colour(colour: str) -> RGBColor:
    return RGBColor.from_string(colour[1:])
