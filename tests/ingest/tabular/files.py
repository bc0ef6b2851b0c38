"""Making files to import, and reading back their records."""

import io

import openpyxl

from redian.lake.records import IMPORTS

HEADER = ["id", "title", "text", "published_at", "source", "url"]


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def records(home, *columns):
    rows = home.lake.read_many(IMPORTS, home.lake.names(IMPORTS)).drop_columns("received_at").to_pylist()
    return [tuple(row[column] for column in columns) for row in rows] if columns else rows


def row(**cells):
    return {"title": "标题", "text": "正文", "published_at": "2020-06-01"} | cells
