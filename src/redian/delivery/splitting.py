"""Cutting a briefing to a channel's size, always between topics."""

from bisect import bisect_left
from dataclasses import replace

from redian.delivery.messages import Message, Sender
from redian.errors import RedianError
from redian.presentation.briefing.model import Topic


def cut_to_fit(whole: Message, sender: Sender) -> Message:
    """Keep as many of a message's first topics as fit. Each try is rendered whole, so this holds for any template."""
    topics = whole.briefing.topics

    def having(kept: tuple[Topic, ...]) -> Message:
        return replace(whole, briefing=replace(whole.briefing, topics=kept))

    counts = range(min(1, len(topics)), len(topics) + 1)
    if fitting := bisect_left(counts, True, key=lambda count: not sender.fits(having(topics[:count]))):
        return having(topics[: counts[fitting - 1]])
    bare = having(tuple(replace(topic, summary="", mention="", url="") for topic in topics[:1]))
    if sender.fits(bare):
        return bare
    raise RedianError("even one topic is too long for this channel; shorten the template")
