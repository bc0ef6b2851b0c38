"""The edition that a request of the HTTP API reads."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException
from starlette.responses import Response

from redian.airflow import api_models as models
from redian.airflow import place
from redian.errors import RedianError
from redian.lake.storage import mirror
from redian.reads import stories
from redian.reads.editions import edition_mark
from redian.reads.filters import Filter, filter_of
from redian.reads.reader import Answer, Reader, Row, reading


@dataclass(frozen=True)
class Edition:
    """The edition that one request reads."""

    reader: Reader
    mark: str

    def page(self, answer: Answer, paging: models.Paging) -> Row:
        return self.page_of(answer.page(paging.limit, paging.offset).rows(), answer.count(), paging)

    def page_of(self, rows: list[Row], total: int, paging: models.Paging) -> Row:
        end = paging.offset + len(rows)
        return {"edition": self.mark, "total": total, "next_offset": end if end < total else None, "rows": rows}

    def filter(self, asked: models.Filtering) -> Filter:
        return filter_of(self.reader, asked.watchlist, asked.category, asked.place, asked.name, asked.outlet_class)

    def of_story(self, read: Callable[[Reader, str], Answer], any_id: str) -> Answer:
        return read(self.reader, stories.resolve(self.reader, any_id)[0])


def _latest_edition(response: Response) -> Iterator[Edition]:
    """Open the latest edition anew for each request, so that what was taken down is gone with the next publish."""
    response.headers["Cache-Control"] = "no-store"
    with ExitStack() as stack:
        try:
            home = place.home()
            mark = edition_mark(home)
            reader = stack.enter_context(reading(home))
            reader.use_local_time()
        except RedianError as error:  # A fault here, such as a mistake in the settings, is not the caller's.
            raise HTTPException(503, mirror.public(str(error))) from None
        yield Edition(reader, mark)


Latest = Annotated[Edition, Depends(_latest_edition)]
