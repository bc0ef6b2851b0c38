"""A briefing that needs approval: it is prepared, it waits, and then the version that was approved is sent.

The receipts say how far it has come, so that follows a renamed subscription, and two processes cannot both change it.
"""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from urllib.parse import quote

from redian.delivery import scheduled
from redian.delivery.courier import Outcome
from redian.delivery.drafts import Draft, Drafts
from redian.delivery.due import Approval, Due
from redian.delivery.receipts import Receipts, Review
from redian.errors import RedianError
from redian.presentation.briefing.doubts import doubts_about
from redian.presentation.briefing.model import Briefing
from redian.presentation.briefing.words import say
from redian.reads.reader import reading
from redian.user_files.subscriptions import Subscription

_REMINDER_AFTER = timedelta(minutes=30)


class StaleError(RedianError):
    """What was to be approved has been approved already, or can be sent no longer."""


@dataclass
class Reviewing:
    name: str
    drafts: Drafts
    receipts: Receipts
    now: datetime
    """The local time."""
    page: str | None
    is_dry: bool
    """If true, `due` changes nothing in the home."""

    @property
    def subscription(self) -> Subscription:
        return self.drafts.subscription

    @property
    def last_day(self) -> date:
        return scheduled.last_due_day(self.subscription, self.now)

    def owed_days(self) -> list[date]:
        """Return the days whose briefings have fallen due. A prepared draft waits until the next one is due."""
        days = scheduled.due_days(self.subscription, self.now, self.receipts.briefings_since)
        days = days or ([self.last_day] if self.review(self.last_day) else [])
        # However long ago the draft before was prepared, its lapse is told.
        before = self._day_before(self.last_day)
        is_lapsing = self.review(before) and not self.approval(before) and self.goes_anyway_at(before) is None
        return sorted({*days, before}) if days and is_lapsing else days

    def is_open(self) -> bool:
        """Say whether the latest briefing has fallen due and has not arrived."""
        return bool(self.owed_days()) and self._mark(self.last_day) not in self.receipts.marks

    def review(self, day: date) -> Review | None:
        return self.receipts.reviews.get(self._mark(day))

    def approval(self, day: date) -> Approval | None:
        return review.approval if (review := self.review(day)) else None

    def approved(self, day: date) -> Draft | None:
        """Return the version of a day's draft that was approved, unless that approval is void."""
        return self.drafts.stored(day, approval.version) if (approval := self.approval(day)) else None

    def goes_anyway_at(self, day: date) -> datetime | None:
        at = self.subscription.send_anyway_at
        return None if at is None else datetime.combine(day, at, self.now.tzinfo)

    def approve(self, version: str, by: str) -> None:
        """Note that a version of the latest draft is to be sent. While it is owed, that can be repeated."""
        day, approval, is_open = self.last_day, self.approval(self.last_day), self.is_open()
        if approval and (not is_open or self.approved(day)):
            if is_open and approval.version == version:
                return
            raise StaleError(f"the draft of {self.name} {described(approval)}")
        if not is_open:
            raise StaleError(f"no draft of {self.name} waits; it is prepared at {self.subscription.at:%H:%M}")
        if not self.drafts.stored(day, version):
            raise StaleError(
                f"that version of {self.name} cannot be sent: it is unknown, of an earlier period, or has an article "
                "that was taken down; look at the draft again"
            )
        self._note_approval(day, Approval(version, by, self.now))

    def due(self, day: date, outcome: Outcome) -> Due | None:
        """Return what is to be sent for a day: the approved draft, a notice to the reviewers, or nothing."""
        if draft := self.approved(day):
            return self._left_of(draft, self.approval(day))
        limit = self.goes_anyway_at(day)
        if limit and self.now >= limit:
            return self._unapproved(day, outcome)
        if day < self.last_day:
            outcome.notes.append(f"no one approved the draft of {day}, so it is not sent")
            if not self.is_dry:
                self.receipts.settle([self._mark(day), *([f"lapsed {day}"] if self.review(day) else [])])
            return None
        return self._waiting(day, outcome)

    def as_it_was_sent(self, day: date) -> Due:
        """Return a day's approved draft, to be sent again."""
        if not (approval := self.approval(day)):
            raise RedianError(f"the briefing of {day} was not approved, so it cannot be sent again")
        if not (draft := self.approved(day)):
            raise RedianError(
                f"what was approved on {day} is no longer kept, as after a takedown, so it cannot go again"
            )
        if self._mark(day) not in self.receipts.marks:
            raise RedianError(f"the approved briefing of {day} has not yet gone in full; `redian deliver` sends it")
        return replace(draft.due, approval=approval)

    def _day_before(self, day: date) -> date:
        """Return the day on which the briefing before this day's fell due."""
        return scheduled.last_due_day(self.subscription, datetime.combine(day - timedelta(1), time.max))

    def _mark(self, day: date) -> str:
        return scheduled.mark_of(self.subscription, day)

    def _note_approval(self, day: date, approval: Approval) -> None:
        self.receipts.begin(day)
        review = self.review(day) or Review(prepared_at=self.now, prepared=approval.version)
        self.receipts.note_review(self._mark(day), review.model_copy(update={"approval": approval}))

    def _left_of(self, draft: Draft, approval: Approval | None) -> Due | None:
        """Return a draft without the topics that have arrived."""
        due, sent = (
            replace(draft.due, approval=approval),
            scheduled.sent_stories(self._mark(draft.day), self.receipts.marks),
        )
        left = tuple(topic for topic in due.briefing.topics if topic.story_id not in sent)
        if left == due.briefing.topics:
            return due
        return replace(due, briefing=replace(due.briefing.continued(), topics=left)) if left else None

    def _unapproved(self, day: date, outcome: Outcome) -> Due | None:
        """Return the draft as it now stands, because its `send_anyway_at` has come."""
        with reading(self.drafts.home) as reader:
            draft = self.drafts.compose(reader, day, self.receipts.marks)
        if not draft:
            return None
        approval = Approval(draft.version, None, self.now)
        if not self.is_dry:
            if not self.drafts.keep(draft):
                raise RedianError("the draft has an article that is being taken down; it goes after the next build")
            self._note_approval(day, approval)
            self.drafts.forget_old(self.now.date())
        outcome.notes.append(f"no one had approved it by {self.subscription.send_anyway_at:%H:%M}")
        return replace(draft.due, approval=approval)

    def _waiting(self, day: date, outcome: Outcome) -> Due | None:
        """Prepare a day's draft if that is still to do, and return the notice that its reviewers are owed, if any."""
        review = self.review(day)
        is_void = bool(review and review.approval)
        if not review or is_void:
            with reading(self.drafts.home) as reader:
                draft = self.drafts.compose(reader, day, self.receipts.marks)
            if not draft:
                return None
            review = Review(prepared_at=self.now, prepared=draft.version)
            if not self.is_dry:
                self.drafts.keep(draft)
                self.receipts.note_review(self._mark(day), review)
                self.drafts.forget_old(self.now.date())
        limit = self.goes_anyway_at(day)
        outcome.notes += ["its approval is void"] if is_void else []
        outcome.notes.append("a draft waits for approval" + (f", until {limit:%H:%M} at the latest" if limit else ""))
        told, reminded = (f"{what} {review.prepared_at.isoformat()}" for what in ("told", "reminded"))
        is_late = self.now >= review.prepared_at + _REMINDER_AFTER
        if not self.subscription.reviewers or (reminded if is_late else told) in self.receipts.marks:
            return None
        notice = self._notice(day, is_reminder=told in self.receipts.marks, is_void=is_void)
        return Due(notice, [told, reminded] if is_late else [told], is_for_reviewers=True) if notice else None

    def _notice(self, day: date, is_reminder: bool, is_void: bool) -> Briefing | None:
        """Word a notice to the reviewers. It has none of the draft's news, which no one has yet approved."""
        language, limit = self.subscription.language, self.goes_anyway_at(day)
        with reading(self.drafts.home) as reader:
            if not (draft := self.drafts.compose(reader, day, self.receipts.marks)):
                return None
            briefing = draft.due.briefing
            marked = doubts_about(reader, briefing, draft.due.period, language).lines
        overview = say(language, "draft overview", self.name)
        if briefing.topics:
            overview += say(language, "draft lines", say(language, "story", len(briefing.topics)), len(marked))
        overview += say(language, "goes anyway", f"{limit:%H:%M}") if limit else say(language, "goes only approved")
        overview += "" if self.page else say(language, "draft command", self.name)
        before = self._day_before(day)
        notices = [say(language, "approval void")] if is_void else []
        if not is_reminder and f"lapsed {before}" in self.receipts.marks:
            notices.append(say(language, "draft lapsed", before))
        title = say(language, "draft still waits" if is_reminder else "draft waits", briefing.title)
        link = f"{self.page}#/drafts/{quote(self.name)}" if self.page else ""
        return Briefing(title, language, tuple(notices), overview, link=link)


def described(approval: Approval) -> str:
    when = f"{approval.at:%Y-%m-%d %H:%M}"
    return f"was approved by {approval.by} at {when}" if approval.by else f"went unapproved at {when}"
