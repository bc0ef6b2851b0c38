"""`redian approve`."""

from __future__ import annotations

import getpass
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err
from redian.core.printing import printable
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.delivery.reviewing import Reviewing
    from redian.delivery.showing import Shown

app = typer.Typer()


@app.command()
def approve(
    name: Annotated[str, typer.Argument(metavar="SUBSCRIPTION", help="One that has approval: true.")],
    show: Annotated[bool, typer.Option("--show", help="Print the draft, and approve nothing.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FOLDER", help="With --show, write a report's files.")] = None,
    draft: Annotated[
        str | None, typer.Option(metavar="VERSION", help="Approve this version, and not the one last shown to you.")
    ] = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Approve the draft that --show last printed, and send it."""
    from redian.delivery.reviewing import described
    from redian.delivery.sending import Delivery

    if (save and not show) or (show and draft is not None):
        raise RedianError("--save needs --show, and --draft does not go with it")
    if not (place := Home(home)).subscriptions_file.exists():
        raise RedianError(f"{place.address} has no subscriptions.yaml, so there is nothing to approve")
    delivery = Delivery(place, datetime.now(UTC))
    reviewing = delivery.reviewing(name)
    if show:
        _show(reviewing, save)
        return
    version, note = (draft, "") if draft is not None else _meant(reviewing)
    outcome = delivery.approve(name, version, _user())
    approval = delivery.reviewing(name).approval(reviewing.last_day)
    for line in filter(None, (approval and f"Version {version} {described(approval)}.", note, str(outcome))):
        err.print(str(line))
    if outcome.faults:
        raise RedianError(f"delivery failed for {name}; the approval stands, and the next delivery sends what is left")


def _show(reviewing: Reviewing, save: Path | None) -> None:
    from redian.delivery import showing
    from redian.delivery.reviewing import described

    name, home = reviewing.name, reviewing.drafts.home
    if not (shown := showing.show(reviewing, "en")):
        raise RedianError(f"no draft of {name} waits; it is prepared at {reviewing.subscription.at:%H:%M}")
    if save and not shown.draft.due.files:
        raise RedianError("only a monthly report has files to save")
    _print(shown)
    for file in shown.draft.due.files:
        saved = f"wrote {home.export(save / file.name, file.content)}" if save else "--save FOLDER writes it"
        err.print(f"Attached: {file.name}; {saved}")
    if (approval := reviewing.approval(reviewing.last_day)) and showing.state_of(reviewing) != "waiting":
        err.print(f"This draft {described(approval)}.")
    else:
        _warn_of_corrections(home)
        reviewing.drafts.note_shown(shown.draft, name, _user())
        err.print(f"This is version {shown.draft.version}. To send it, run: redian approve {name}")


def _warn_of_corrections(home: Home) -> None:
    from redian.desk.publishing import progress
    from redian.reads.reader import reading

    with reading(home) as reader:
        if progress(reader).is_waiting:
            err.print("A correction from the desk is not yet published, so this draft lacks it.")


def _print(shown: Shown) -> None:
    for number, message in enumerate(shown.messages, 1):
        print(f"----- message {number} of {len(shown.messages)} -----\n{message.markdown}")
    numbers = {topic.story_id: topic.number for topic in shown.draft.due.briefing.topics}
    marked = sorted((numbers[story_id], " ".join(reasons)) for story_id, reasons in shown.doubts.lines.items())
    for doubt in [*shown.doubts.whole, *(f"Look at line {number}: {reasons}" for number, reasons in marked)]:
        err.print(printable(doubt))


def _meant(reviewing: Reviewing) -> tuple[str, str]:
    """Return the version that the user means by naming none, and what they must be told about it."""
    from redian.delivery import showing

    day, name = reviewing.last_day, reviewing.name
    seen, review = reviewing.drafts.last_shown(day, name, _user()), reviewing.review(day)
    state = showing.state_of(reviewing)
    if state != "waiting" or not (current := showing.show(reviewing, "en")):
        # An approval whose sending failed is tried again. In any other case the attempt is refused with its cause.
        return seen or (review.approval.version if review and review.approval else ""), ""
    if seen:
        note = "A later build has changed the draft. What goes is the version that you were shown."
        return seen, "" if seen == current.draft.version else note
    if not review or review.prepared != current.draft.version:
        cause = "has changed since it was prepared" if review else "has been neither prepared nor shown"
        raise RedianError(f"the draft of {name} {cause}; read it first, with `redian approve {name} --show`")
    _print(current)
    return review.prepared, "You had not been shown it here. It is the draft as it was prepared, printed above."


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return f"user {os.getuid()}"
