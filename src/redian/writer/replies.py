"""Reading the writer's replies, and holding a line to the articles that it cites."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field, StrictBool, ValidationError

from redian.algorithms.lines.checking import Source, faults
from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.dating import with_dates
from redian.algorithms.lines.house_style import HouseStyle
from redian.algorithms.lines.reports import Report
from redian.algorithms.lines.summaries import LONGEST
from redian.algorithms.text.figures import TAKINGS, TOLL, growing_counts
from redian.writer.question import Json, RefusedError

_LONGEST_HEADLINE = 50


class _Claim(BaseModel, str_strip_whitespace=True):
    text: str = Field(min_length=4)
    cites: list[int] = Field(min_length=1)


class _Line(BaseModel):
    headline: _Claim
    sentences: list[_Claim] = Field(max_length=3)
    minor: StrictBool


@dataclass(frozen=True)
class LineCheck:
    shown: Sequence[Report]
    """The reports by their numbers in the question, which count from 1."""
    counts: Counts
    """Those of the whole story, so that a toll which its article bears out is still refused if it is old."""
    style: HouseStyle
    instructions: str
    """Their digest."""
    subject: Sequence[str] = ()
    """The words that name a filter's subject."""

    def __call__(self, reply: Json) -> Json:
        try:
            line = _Line.model_validate(reply)
        except ValidationError as error:
            fields = "、".join(dict.fromkeys(str(fault["loc"][0]) for fault in error.errors() if fault["loc"]))
            raise RefusedError(f"json 不合示例的格式：{fields}") from None
        claims = [line.headline, *line.sentences]
        if unknown := sorted(
            {number for claim in claims for number in claim.cites} - set(range(1, len(self.shown) + 1))
        ):
            raise RefusedError(f"没有编号为 {unknown[0]} 的报道")
        sentences = [_with_stop(self._dated(claim)) for claim in line.sentences]
        found = [fault for claim in claims for fault in self._faults(claim)]
        if self._is_behind(claims):
            found.append("死亡人数或票房不是最新的")
        if len(line.headline.text) > _LONGEST_HEADLINE or sum(map(len, sentences)) > LONGEST:
            found.append("标题或摘要太长")
        if found:
            raise RefusedError("；".join(dict.fromkeys(found)))
        cited = [[report.article_id for report in self._cited(claim)] for claim in claims]
        return {
            "headline": self._dated(line.headline).rstrip("。"),
            "headline_id": cited[0][0],
            "sentences": sentences,
            "citations": cited[1:],
            "cited": sorted(set().union(*cited)),
            "is_minor": line.minor,
            "instructions": self.instructions,
            "subject": list(self.subject),
        }

    def _cited(self, claim: _Claim) -> list[Report]:
        return [self.shown[number - 1] for number in dict.fromkeys(claim.cites)]

    def _dated(self, claim: _Claim) -> str:
        return with_dates(claim.text, self._cited(claim)[0].written_on)

    def _faults(self, claim: _Claim) -> list[str]:
        cited = self._cited(claim)
        sources = [Source(one.title, "".join([*one.sentences, one.source]), one.written_on) for one in cited]
        return faults(claim.text, sources, self.style)

    def _is_behind(self, claims: Sequence[_Claim]) -> bool:
        """Say whether the line's highest toll or takings have since been passed. Its lower ones count a part."""
        for measure in (TOLL, TAKINGS):
            highest = max(claims, key=lambda claim: growing_counts(claim.text).get(measure, 0))
            value = growing_counts(highest.text).get(measure)
            if value and all(self.counts.has_moved_on(measure, value, one) for one in self._cited(highest)):
                return True
        return False


def _with_stop(sentence: str) -> str:
    return sentence if sentence.rstrip("”」").endswith(("。", "！", "？")) else f"{sentence}。"


def checked_repeat(reply: Json) -> Json:
    if not isinstance(reply.get("same"), bool):
        raise RefusedError("json 不合示例的格式：same")
    return {"is_same": reply["same"]}
