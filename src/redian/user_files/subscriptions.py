"""`HOME/subscriptions.yaml`: where messages can go, and what goes there when. It holds no address and no key."""

import re
from dataclasses import dataclass, field
from datetime import time
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from redian.core import yaml_files
from redian.core.choices import ALERTS_A_DAY, CONCERNS, SEVERITIES, Concern, Format, Language
from redian.core.yaml_files import Name, Section
from redian.user_files.lists import as_list

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
_FILTERS = {"watchlist", "category", "place", "name", "outlet_class"}
_BAD_NEWS = {"tone", "severity", "concern"}


def _check_variable(name: str) -> str:
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):  # The message leaves out the value, which may be the secret.
        raise ValueError("give the name of an environment variable, in capitals, and not its value")
    return name


def _check_mailbox(address: str) -> str:
    if not re.fullmatch(r"[\w.+'-]+@[A-Za-z0-9.-]+", address, re.ASCII):
        raise ValueError("write one mail address, as in desk@example.com")
    return address


def _read_time(text: Any) -> time:
    if not (found := re.fullmatch(r"([01]?\d|2[0-3])[:：]([0-5]\d)(?::00)?", str(text))):
        raise ValueError("write a time as 08:30")
    return time(int(found[1]), int(found[2]))


def _read_weekdays(days: Any) -> Any:
    if str(days).lower() in ("true", "false"):
        return WEEKDAYS[:5] if str(days).lower() == "true" else WEEKDAYS
    return [str(day).lower() for day in as_list(days)]


def _read_severity(text: Any) -> int:
    if str(text) not in map(str, SEVERITIES):
        raise ValueError("write the least severity that is told: 1 (slight), 2 (notable) or 3 (grave)")
    return int(text)


def _read_concerns(written: Any) -> list[Concern]:
    """Put the concerns in one order, so that the order in the file does not make it another subscription."""
    words = as_list(written)
    if not isinstance(words, list | tuple) or not words or any(word not in CONCERNS for word in words):
        raise ValueError(f"write one concern or a list of them; there are {', '.join(CONCERNS)}")
    return [concern for concern in CONCERNS if concern in words]


def _check_page(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", address):
        raise ValueError("write the page's address, as in https://airflow.example.com/redian/")
    return address


Clock = Annotated[time, BeforeValidator(_read_time)]
Severity = Annotated[int | None, BeforeValidator(_read_severity)]
Concerns = Annotated[tuple[Concern, ...], BeforeValidator(_read_concerns)]
Variable = Annotated[str, AfterValidator(_check_variable)]
Mailbox = Annotated[str, AfterValidator(_check_mailbox)]


class Channel(Section):
    type: Literal["wecom", "dingtalk", "feishu", "slack", "email", "webhook"]
    address_env: Variable | None = None
    """The environment variable that holds the webhook's or the mail server's address."""
    secret_env: Variable | None = None
    """The environment variable that holds the signing key, or the mail password."""
    connection: Annotated[str, Field(pattern=r"^[\w.-]+$")] | None = None
    """The Airflow connection that holds both the address and the key."""
    plain_text: bool = False
    """For wecom: send plain text, which personal WeChat can show too."""
    sender: Mailbox | None = None
    to: Annotated[tuple[Mailbox, ...], BeforeValidator(lambda to: [to] if isinstance(to, str) else to)] = ()

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        if not self.address_env and not self.connection:
            raise ValueError("give address_env or connection")
        if self.secret_env and self.type in ("wecom", "slack"):
            raise ValueError(f"{self.type} signs nothing, so it takes no secret_env")
        if self.plain_text and self.type != "wecom":
            raise ValueError("only wecom takes plain_text")
        if self.type == "email" and not (self.sender and self.to):
            raise ValueError("email needs sender and to")
        if self.type != "email" and (self.sender or self.to):
            raise ValueError("only email takes sender and to")
        return self


class BriefingSection(Section):
    """A titled part of a briefing. It also has the subscription's filters, and its `top` unless it gives its own."""

    title: Annotated[str, Field(pattern=r"\S", max_length=40)]
    watchlist: Name | None = None
    category: str | None = None
    place: str | None = None
    name: str | None = None
    outlet_class: str | None = None
    top: Annotated[int, Field(ge=1, le=200)] | None = None
    tone: Literal["negative"] | None = None
    severity: Severity = None
    concern: Concerns = ()


class Subscription(Section):
    channel: Name
    send: Literal["daily", "weekly", "monthly", "alerts", "breaking", "failures"]
    watchlist: Name | None = None
    category: str | None = None
    place: str | None = None
    name: str | None = None
    """A person or an organisation that the stories must be about."""
    outlet_class: str | None = None
    at: Clock = time(8)
    """The time of day, in the configured zone."""
    weekday: Annotated[Weekday, BeforeValidator(lambda day: str(day).lower())] = "monday"
    so_far: bool = False
    """Send the day or week that is under way, and not the last whole one."""
    top: Annotated[int, Field(ge=1, le=200)] = 10
    per_day: Annotated[int, Field(ge=1, le=100)] = ALERTS_A_DAY
    """For breaking: about the most stories a day that are told."""
    tone: Literal["negative"] | None = None
    """Tell only of the news that is bad for the watchlist's subject."""
    severity: Severity = None
    """Tell only of the bad news that is at least this grave."""
    concern: Concerns = ()
    """Tell only of the bad news of these kinds."""
    day: Annotated[int, Field(ge=1, le=28)] = 1
    """For monthly: the day of the month on which the last month's report is sent."""
    against: Annotated[tuple[Name, ...], BeforeValidator(as_list)] = ()
    """For monthly: the rivals' watchlists."""
    format: Annotated[tuple[Format, ...], BeforeValidator(as_list), Field(min_length=1)] = ("xlsx",)
    language: Language = "zh"
    weekdays: Annotated[tuple[Weekday, ...], BeforeValidator(_read_weekdays), Field(min_length=1)] = WEEKDAYS
    """For daily: the days on which it is sent. Each briefing covers the days since the one before."""
    sections: Annotated[tuple[BriefingSection, ...], Field(max_length=20)] = ()
    approval: bool = False
    """At its time it becomes a draft, which waits for an editor."""
    reviewers: Name | None = None
    """The channel that is told when a draft waits."""
    send_anyway_at: Clock | None = None
    """The time at which a draft goes even if no one has approved it."""

    @property
    def wants_bad_news(self) -> bool:
        return bool(self.tone or self.severity or self.concern)

    def by_section(self) -> "dict[str, Subscription]":
        """Return under each section's title the subscription with that section's filters and `top`.

        A subscription without sections is its own one section, with an empty title.
        """
        own = {one.title: one.model_dump(exclude={"title"}, exclude_defaults=True) for one in self.sections} or {"": {}}
        return {title: self.model_copy(update=values | {"sections": ()}) for title, values in own.items()}

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        ranked, reviewed = _FILTERS | {"top"}, {"approval", "reviewers", "send_anyway_at"}
        briefing = ranked | reviewed | _BAD_NEWS | {"at", "so_far", "sections"}
        takes = {"daily": briefing | {"weekdays"}, "weekly": briefing | {"weekday"}, "failures": set()}
        takes["monthly"] = reviewed | {"watchlist", "against", "format", "day", "at"}
        takes["alerts"] = ranked | _BAD_NEWS
        takes["breaking"] = ranked | {"per_day"}
        if unused := self.model_fields_set - takes[self.send] - {"channel", "send", "language"}:
            raise ValueError(f"send: {self.send} takes no {', '.join(sorted(unused))}")
        if self.send == "alerts" and not self.watchlist:
            raise ValueError("alerts need a watchlist")
        if self.send == "monthly" and not self.watchlist:
            raise ValueError("a monthly report needs a watchlist")
        for title, part in self.by_section().items():
            if part.wants_bad_news and not part.watchlist:
                lacking = f"the section {title} needs" if title else "they need"
                raise ValueError(f"tone, severity and concern are judged toward a subject, so {lacking} a watchlist")
        return self

    @model_validator(mode="after")
    def _check_approval(self) -> Self:
        if not self.approval and (self.reviewers or self.send_anyway_at is not None):
            raise ValueError("reviewers and send_anyway_at need approval: true")
        if self.send_anyway_at is not None and self.send_anyway_at <= self.at:
            raise ValueError(f"send_anyway_at must be later in the day than at, which is {self.at:%H:%M}")
        return self

    @model_validator(mode="after")
    def _check_sections(self) -> Self:
        if len({section.title for section in self.sections}) < len(self.sections):
            raise ValueError("two sections have the same title")
        for section in self.sections:
            if both := sorted(name for name in _FILTERS | _BAD_NEWS if getattr(section, name) and getattr(self, name)):
                raise ValueError(f"the subscription's {both[0]} holds for every section, so a section takes no other")
        if "top" in self.model_fields_set and self.sections and all(section.top for section in self.sections):
            raise ValueError("every section has its own top, so the subscription takes none")
        return self


class _File(Section):
    """The file's two lists. Each entry is checked by itself, so that a mistake in one stops no other."""

    channels: dict[str, Any] = {}
    subscriptions: dict[str, Any] = {}
    page: Annotated[str, AfterValidator(_check_page)] | None = None


@dataclass
class Subscriptions:
    channels: dict[str, Channel] = field(default_factory=dict)
    subscriptions: dict[str, Subscription] = field(default_factory=dict)
    mistakes: dict[str, str] = field(default_factory=dict)
    """What is wrong with each subscription that cannot be served, with its reviewers, and with unused channels."""
    page: str | None = None
    """The address at which reviewers open the hot-topics page."""


Entry = TypeVar("Entry", Channel, Subscription)


def load_subscriptions(path: Path) -> Subscriptions:
    if not path.exists():
        return Subscriptions()
    written = yaml_files.load(path, _File, as_text=True)  # Otherwise YAML would read 18:00 as a number.
    channels, broken_channels = _checked(Channel, "channels", written.channels)
    subscriptions, mistakes = _checked(Subscription, "subscriptions", written.subscriptions)
    used = {channel for one in subscriptions.values() for channel in (one.channel, one.reviewers)}
    for name, subscription in list(subscriptions.items()):
        if (absent := subscription.reviewers) and absent not in channels:
            # Only the notices are lost, so the drafts are still shown, approved and sent.
            mistake = broken_channels.get(absent, f"subscriptions.{name}: there is no channel {absent!r}")
            mistakes[reviewers_of(name)] = mistake
            subscriptions[name] = subscription.model_copy(update={"reviewers": None})
        if (absent := subscription.channel) not in channels:
            mistakes[name] = broken_channels.get(absent, f"subscriptions.{name}: there is no channel {absent!r}")
        elif subscription.send == "monthly" and channels[subscription.channel].type not in ("email", "webhook"):
            mistakes[name] = f"subscriptions.{name}: a monthly report is a file, which only email and webhook can carry"
    mistakes |= {f"channel {name}": mistake for name, mistake in broken_channels.items() if name not in used}
    return Subscriptions(
        channels,
        {name: subscription for name, subscription in subscriptions.items() if name not in mistakes},
        {name: f"{path.name}: {mistake}" for name, mistake in mistakes.items()},
        written.page,
    )


def reviewers_of(name: str) -> str:
    """Return the name under which a subscription's notices to its reviewers are reported."""
    return f"{name} (reviewers)"


def _checked(model: type[Entry], key: str, written: dict[str, Any]) -> tuple[dict[str, Entry], dict[str, str]]:
    """Return the entries that are right, and what is wrong with each of the others."""
    entries: dict[str, Entry] = {}
    mistakes: dict[str, str] = {}
    for place, (name, values) in enumerate(written.items(), 1):
        label = f"number {place}"  # A name that is not valid is not repeated, because it may be a pasted address.
        try:
            label = TypeAdapter(Name).validate_python(name)
            entries[name] = model.model_validate(values)
        except ValidationError as error:
            mistakes[label] = "; ".join(_described(fault, key, label) for fault in error.errors())
    return entries, mistakes


def _described(fault: Any, key: str, label: str) -> str:
    """Describe a fault of one entry, with the entry's place in the file before the field's name."""
    return yaml_files.describe({**fault, "loc": (key, label, *fault["loc"])})
