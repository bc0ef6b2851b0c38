"""`redian write`: ask the writer, store its answers, and publish them."""

from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.options import DEFAULT_HOME, DayOption, HomeOption, WatchlistOption, WeekOption, err, out
from redian.core.printing import printable
from redian.errors import NotFoundError, RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.reads.periods import Period
    from redian.reads.reader import Reader
    from redian.writer.question import Question

app = typer.Typer()


@app.command()
def write(
    day: DayOption = None,
    week: WeekOption = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DAY", help="The first of several days.")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last of them.")] = None,
    watchlist: WatchlistOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print what would be sent, and send nothing.")] = False,
    test: Annotated[bool, typer.Option("--test", help="Ask about one invented story, and store nothing.")] = False,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Have your language model word the top lines, by default of the latest two days and their weeks."""
    from redian.reads.filters import filter_of
    from redian.reads.reader import reading
    from redian.writer import trial, writing

    place = Home(home)
    if test and (day or week or first or last or watchlist):
        raise RedianError("--test takes no period and no watchlist")
    if test:
        if dry_run:
            _print_questions([trial.trial_question(place)])
        else:
            out.print(f"{trial.trial_line(place)}\n(AI 生成)", soft_wrap=True)
        return
    writing.settings_of(place)
    with reading(place) as reader:
        periods = _periods(reader, day, week, first, last)
        views = [filter_of(reader, watchlist)] if watchlist else None
        if dry_run:
            _print_questions(writing.open_questions(reader, periods, views))
            return
    summary = writing.write(place, periods, views)
    for line in summary.lines():
        err.print(line)
    if summary.failure:
        raise RedianError(summary.failure)


def _periods(
    reader: "Reader", day: str | None, week: str | None, first: str | None, last: str | None
) -> list["Period"]:
    from redian.reads.periods import period_of, span_of
    from redian.writer.writing import periods_around

    if not first and not last:
        return [period_of(reader, day, week)] if day or week else periods_around(reader)
    if day or week or not (first and last):
        raise RedianError("give --day, or --week, or both --from and --to")
    span = span_of(first, last)
    periods = periods_around(reader, (span.first + timedelta(days) for days in range(span.length)))
    if not periods:
        raise NotFoundError(f"no news is published for {span}")
    return [period for period in periods if span.first <= period.first and period.last <= span.last]


def _print_questions(questions: list["Question"]) -> None:
    """Print each question's material, and each set of instructions once."""
    told = set()
    for question in questions:
        if question.instructions not in told:
            told.add(question.instructions)
            out.print(f"# Instructions for a {question.asked_for}\n{question.instructions}\n", soft_wrap=True)
        about = " ".join(filter(None, [str(question.first_day), question.view, question.subject_id]))
        material = "\n".join(map(printable, question.material.splitlines()))
        out.print(f"## {question.asked_for} {about}: {question.size:,} characters\n{material}\n", soft_wrap=True)
    out.print(
        f"{len(questions):,} questions, of {sum(one.size for one in questions):,} characters in all. Nothing was sent."
    )
