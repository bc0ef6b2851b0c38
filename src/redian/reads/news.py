"""The read layer for Python programs, which `redian.open` returns."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Self

import pandas as pd

from redian.errors import RedianError
from redian.home import Home
from redian.reads import periods, sandbox, stories, trends
from redian.reads.asking import Asked
from redian.reads.changes import TOP, changes_of
from redian.reads.editions import edition_mark, latest_takedowns, sure_takedowns
from redian.reads.filters import filter_of
from redian.reads.periods import Day, span_of
from redian.reads.reader import Answer, Reader, connect
from redian.reads.telling import CITED

_ARTICLE_COLUMNS = list(CITED)
_REPORT_COLUMNS = {"responses": ["party", "words", *CITED], "since": ["time", "article_count", "outlet_count"]}
"""A part with no rows still has its main columns."""


class News:
    """One edition of a home's published tables. Every read returns a pandas DataFrame, with times in the home's zone.

    It stays on its edition until `refresh` is called or a takedown is published, and never blocks a build.
    Threads may share it, and take turns.
    A day is a date, or text such as 2026-06-01. Whatever a caller can mend raises a `RedianError`.
    """

    def __init__(self, home: Home) -> None:
        # A notebook may change its working directory between two reads.
        self._address = home.address if home.is_bucket else str(home.path.absolute())
        self._lock = threading.Lock()
        self._reader: Reader | None = None
        self._seen_mark = ""
        self._takedowns: str | None = None
        self.refresh()

    def __repr__(self) -> str:
        return f"redian.open({self._address!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def refresh(self) -> Self:
        """Move on to the latest edition, and read the settings again."""
        with self._lock:
            self._open_latest()
        return self

    def close(self) -> None:
        """Let go of the edition's file."""
        with self._lock:
            self._let_go()

    def hot(
        self,
        day: Day | None = None,
        *,
        week: Day | None = None,
        watchlist: str | None = None,
        category: str | None = None,
        place: str | None = None,
        name: str | None = None,
        outlet_class: str | None = None,
        hours: int | None = None,
        now: datetime | str | None = None,
        as_of: datetime | str | None = None,
        briefing: bool = False,
        limit: int | None = None,
    ) -> pd.DataFrame:
        """Return a day's or a week's ranking as it stood then; by default the latest day's.

        `week` is 2026-W23, any day in it, or `latest`. A watchlist, a category, a place or the name of a person or an
        organisation ranks all the period's stories that have it. Distrust a `status` other than ok or partial.

        `hours` ranks what spread most unusually in that many hours before `now`, which is by default the present.
        `as_of` gives a day's or a week's ranking as it had been published at that time.
        `briefing` keeps only the lines that are neither minor nor a repeat, and gives each its `number` among them.
        """
        with self._reading() as reader:
            only = filter_of(reader, watchlist, category, place, name, outlet_class)
            return Asked(day, week, hours, now, as_of).hot(reader, only, briefing).page(limit).frame()

    def boards(self, day: Day | None = None, *, week: Day | None = None, watchlist: str | None = None) -> pd.DataFrame:
        """Return the stories that were on boards, and what was on several boards and has no `story_id` yet."""
        with self._reading() as reader:
            return Asked(day, week).on_boards(reader, filter_of(reader, watchlist)).frame()

    def changes(
        self,
        *,
        since: datetime | str | None = None,
        against: str | None = None,
        day: Day | None = None,
        week: Day | None = None,
        top: int = TOP,
    ) -> pd.DataFrame:
        """Return the lines that entered, left, moved, split, merged or were reworded in the `top` of each ranking.

        The old lines are those that stood at the time `since`, or those of the home at the address `against`.
        """
        with self._reading() as reader:
            return changes_of(reader, since, against, day, week, top).frame()

    def story(self, id: str) -> pd.DataFrame:
        """Return a story as it now stands, in one row. `id` may be any story's, event's or article's, old or new."""
        return self._of_story(stories.story, id)

    def articles(self, id: str) -> pd.DataFrame:
        """Return a story's articles, reprints included, earliest first."""
        return self._of_story(stories.articles, id)

    def events(self, id: str) -> pd.DataFrame:
        """Return a story's events, earliest first. An event is one day's articles on one happening."""
        return self._of_story(stories.events, id)

    def timeline(self, id: str) -> pd.DataFrame:
        """Return a story's milestones: at most ten of its articles, in time order, that each tell of a development."""
        return self._of_story(stories.timeline, id)

    def report(self, id: str, *, since: datetime | Day | None = None) -> dict[str, pd.DataFrame]:
        """Return a story's report, with a DataFrame for each part.

        The parts are `story`, `course`, `timeline`, `responses`, `classes`, `outlets` and `shares`. Given a time,
        `since` counts the articles from then on, and `new` has one for each development among them.
        """
        with self._reading() as reader:
            parts = stories.whole_story(reader, id, since).report()
        del parts["note"]
        frames = {name: pd.DataFrame([part] if isinstance(part, dict) else part) for name, part in parts.items()}
        for name, frame in frames.items():
            if frame.empty:
                frames[name] = pd.DataFrame(columns=_REPORT_COLUMNS.get(name, _ARTICLE_COLUMNS))
            for column in (column for column in frame if str(column).endswith("day")):
                frame[column] = pd.to_datetime(frame[column])
        return frames

    def article(self, id: str) -> pd.DataFrame:
        """Return one article with its `text`, in one row."""
        with self._reading() as reader:
            return stories.article(reader, id).frame()

    def search(
        self,
        query: str,
        *,
        first: Day | None = None,
        last: Day | None = None,
        source: str | Sequence[str] = (),
        watchlist: str | None = None,
        category: str | None = None,
        place: str | None = None,
        name: str | None = None,
        outlet_class: str | None = None,
        limit: int | None = None,
        offset: int = 0,
    ) -> pd.DataFrame:
        """Return the articles whose title or text matches, by story, with a snippet of each.

        A query has words, "phrases", AND, OR, NOT, brackets and `title:`. The texts of all the days from `first` to
        `last` are read, so give a range in a large home.
        """
        from redian.algorithms.search.matching import Matcher
        from redian.reads.search import search

        matcher, sources = Matcher(query), [source] if isinstance(source, str) else source
        with self._reading() as reader:
            only = filter_of(reader, watchlist, category, place, name, outlet_class)
            return search(reader, matcher, span_of(first, last), only, sources).page(limit, offset).frame()

    def trend(
        self,
        *,
        watchlist: str | None = None,
        name: str | None = None,
        first: Day | None = None,
        last: Day | None = None,
    ) -> pd.DataFrame:
        """Return how many articles a watchlist matched on each day, or how many had a person or an organisation."""
        with self._reading() as reader:
            return trends.trend(reader, span_of(first, last), filter_of(reader, watchlist, name=name)).frame()

    def watchlists(self) -> pd.DataFrame:
        """Return each watchlist's name and query."""
        with self._reading() as reader:
            return trends.watchlists(reader).frame()

    def days(self, first: Day | None = None, last: Day | None = None) -> pd.DataFrame:
        """Return each published day's status and number of articles."""
        with self._reading() as reader:
            return periods.days(reader, span_of(first, last)).frame()

    def health(self, first: Day | None = None, last: Day | None = None) -> pd.DataFrame:
        """Return how each source's crawl went on each day."""
        with self._reading() as reader:
            return periods.health(reader, span_of(first, last)).frame()

    def sql(self, query: str, /, **values: object) -> pd.DataFrame:
        """Run a DuckDB query on the published tables, which it cannot change. It can reach no file.

        A DataFrame among `values` is a table of that name, and any other value fills `$name`.
        """
        with self._reading() as reader:
            return sandbox.run(reader, query, values)

    def _of_story(self, read: Callable[[Reader, str], Answer], any_id: str) -> pd.DataFrame:
        with self._reading() as reader:
            # Most ids are a story's own, and resolving one first would double the time of the read.
            found = read(reader, stories.plain_id(any_id)).frame()
            return found if len(found) else read(reader, stories.resolve(reader, any_id)[0]).frame()

    @contextmanager
    def _reading(self) -> Iterator[Reader]:
        with self._lock:
            if not self._reader:
                raise RedianError("this reader is closed; call refresh() to open it again")
            if (mark := edition_mark(self._reader.home)) != self._seen_mark:
                if latest_takedowns(self._reader.home) == self._takedowns:
                    self._seen_mark = mark
                else:
                    self._open_latest()
            yield self._reader

    def _open_latest(self) -> None:
        home = Home(self._address)
        mark, takedowns = edition_mark(home), sure_takedowns(home)
        latest = connect(home)
        latest.use_local_time()
        sandbox.confine(latest)
        self._let_go()
        self._reader, self._seen_mark, self._takedowns = latest, mark, takedowns

    def _let_go(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = None
