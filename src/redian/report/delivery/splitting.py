"""Cutting a briefing to a channel's size, always between topics."""

from bisect import bisect_left
from dataclasses import replace

from redian.errors import RedianError
from redian.report.briefing.model import Briefing
from redian.report.briefing.rendering import Templates
from redian.report.delivery.messages import Message, Sender


def first_message(briefing: Briefing, templates: Templates, sender: Sender) -> Message:
    """With as many topics as fit. Each try is rendered whole, so this holds for any template."""

    def having(count: int) -> Message:
        return Message(replace(briefing, topics=briefing.topics[:count]), templates)

    counts = range(min(1, len(briefing.topics)), len(briefing.topics) + 1)
    if fitting := bisect_left(counts, True, key=lambda count: not sender.fits(having(count))):
        return having(counts[fitting - 1])
    bare = tuple(replace(topic, summary="", mention="", url="") for topic in briefing.topics[:1])
    if sender.fits(message := Message(replace(briefing, topics=bare), templates)):
        return message
    raise RedianError("even one topic is too long for this channel; shorten the template")
