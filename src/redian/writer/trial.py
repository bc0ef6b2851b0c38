"""Trying the writer on one invented story, so that a key and a model can be checked before any real news is sent."""

from datetime import date

from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.reports import Report
from redian.errors import RedianError
from redian.home import Home
from redian.lake.answers import LINE
from redian.stages.analysis.home_files import load_style
from redian.writer import prompts
from redian.writer.asking import Asker
from redian.writer.question import Question
from redian.writer.replies import LineCheck
from redian.writer.writing import settings_of

_DAY = date(2026, 6, 1)
_STORY = {
    "汐江大桥遭货轮撞击 双向封闭": "6月1日清晨，一艘货轮撞上汐江大桥7号桥墩，大桥随即双向封闭，无人伤亡。",
    "汐江大桥抢修需7天 轮渡加开班次": "临汐市交通局6月1日表示，汐江大桥的抢修需要7天，其间轮渡每天加开20班。",
}


def trial_question(home: Home) -> Question:
    reports = [Report("", title, [text], _DAY, "", "", may_speak=True) for title, text in _STORY.items()]
    material = "\n".join(
        f"[{number}] 6月1日 临汐日报｜{one.title}\n{one.lead}" for number, one in enumerate(reports, 1)
    )
    check = LineCheck(reports, Counts(reports), load_style(home), instructions="")
    return Question(LINE, _DAY, 1, "trial", "", {}, prompts.line_instructions(home), material, check)


def trial_line(home: Home) -> str:
    """Return the writer's line for the story. Raise RedianError if it gives none that passes the check."""
    settings_of(home)
    asker = Asker(home)
    if not (line := asker.ask(trial_question(home))):
        raise RedianError(asker.failure or f"the writer gave no line that can be used: {', '.join(asker.outcomes)}")
    return load_style(home).text(f"{line['headline']}\n{''.join(line['sentences'])}")
