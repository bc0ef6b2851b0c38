"""The versions of a briefing that needs approval. Each is stored when it is shown, so that just that one can be sent.

A stored version has all that decides its messages, templates included.
`stages/upkeep/drafts.py` erases it after a takedown.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from pydantic import BaseModel, ConfigDict, ValidationError

from redian.core.ids import short_hash
from redian.delivery import scheduled
from redian.delivery.courier import Courier, Outcome, Pace, sender_of
from redian.delivery.credentials import Credentials
from redian.delivery.due import Due
from redian.delivery.message_log import MessageLog
from redian.delivery.messages import Message
from redian.delivery.renaming import identity_of
from redian.home import Home
from redian.lake.layout import DRAFTS
from redian.presentation.briefing.rendering import Templates
from redian.reads.reader import Reader
from redian.user_files.subscriptions import Channel, Subscription

_KEPT = timedelta(35)
"""The latest monthly report can be sent again for as long as it is the latest."""


class Draft(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    day: date
    """The day on which it fell due."""
    due: Due
    article_ids: list[str]
    """The articles behind its lines."""
    has_texts: bool
    """It may have passages of articles, which `publish.texts: false` forbids."""

    @property
    def version(self) -> str:
        return short_hash(self.model_dump_json(exclude={"due": {"files"}}), *(file.digest for file in self.due.files))


@dataclass(frozen=True)
class Drafts:
    """One subscription's drafts. They are filed by what it sends where, so a new name keeps them."""

    home: Home
    subscription: Subscription
    channel: Channel

    def compose(self, reader: Reader, day: date, marks: Iterable[str]) -> Draft | None:
        """Make a day's draft from the reader's edition, or return None if all its topics have arrived."""
        if not (due := scheduled.due_on(reader, self.subscription, day, marks)):
            return None
        templates = Templates(self.home.templates)
        templates.markdown(due.briefing)
        if self.channel.type == "email":
            templates.html(due.briefing)
        due = replace(due, templates=templates.sources)
        # The edition has texts until the build that follows a change of the setting.
        has_texts = self.home.settings.publish.texts or any(topic.summary for topic in due.briefing.topics)
        return Draft(day=day, due=due, article_ids=self._articles(reader, day, due), has_texts=has_texts)

    def messages(self, draft: Draft) -> list[Message]:
        """Split a draft into the messages that its channel is to get."""
        sender, templates = (
            sender_of(self.channel, Credentials("")),
            Templates(self.home.templates, draft.due.templates),
        )
        return list(Courier(sender, templates, Pace(), Outcome(""), MessageLog(self.home)).planned(draft.due))

    def keep(self, draft: Draft) -> bool:
        """Store a version. Return False, and store nothing, if it has an article that is being taken down."""
        if self._is_withdrawn(draft):
            return False
        if not self.home.storage.version(name := self._name(draft.day, draft.version)):
            self.home.storage.create(name, draft.model_dump_json().encode())
        return True

    def stored(self, day: date, version: str) -> Draft | None:
        """Return a version, unless it is unknown, damaged, or may no longer be sent."""
        content = self.home.storage.get(self._name(day, version)) if re.fullmatch("[0-9a-f]+", version) else None
        try:
            draft = Draft.model_validate_json(content or "")
        except ValidationError:
            return None
        return None if self._is_withdrawn(draft) else draft

    def note_shown(self, draft: Draft, name: str, user: str) -> None:
        """Note the version that a user's shell has printed. What others are shown later does not change it."""
        self.home.storage.put(f"{DRAFTS}/{draft.day}/shown-{short_hash(name, user)}", draft.version.encode())

    def last_shown(self, day: date, name: str, user: str) -> str:
        return (self.home.storage.get(f"{DRAFTS}/{day}/shown-{short_hash(name, user)}") or b"").decode()

    def forget_old(self, today: date) -> None:
        storage = self.home.storage
        storage.delete(*(name for name in storage.list(DRAFTS) if name < f"{DRAFTS}/{today - _KEPT}"))

    def _name(self, day: date, version: str) -> str:
        return f"{DRAFTS}/{day}/{identity_of(self.subscription, self.channel).news}-{version}.json"

    def _is_withdrawn(self, draft: Draft) -> bool:
        """Say whether the next build would erase a draft. A takedown counts from the moment that it is asked for."""
        from redian.ingest.taken_down import TakenDown  # It imports much of the crawler, which no other delivery needs.

        if draft.has_texts and not self.home.settings.publish.texts:
            return True
        return not TakenDown.as_far_as_known(self.home).ids.isdisjoint(draft.article_ids)

    def _articles(self, reader: Reader, day: date, due: Due) -> list[str]:
        if self.subscription.send == "monthly":
            query = "from mentions where date_trunc('month', day) = $first and list_contains($lists, watchlist)"
            lists = [self.subscription.watchlist, *self.subscription.against]
            answer = reader.answer(query, first=scheduled.period_of(self.subscription, day), lists=lists)
        elif period := due.period:
            query = "from articles where day between $first and $last and list_contains($stories, story_id)"
            answer = reader.answer(query, first=period.first, last=period.last, stories=list(due.views))
        else:
            return []
        return [row[0] for row in answer.within("select distinct article_id from answer order by all").packed()[1:]]
