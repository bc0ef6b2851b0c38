"""The dates in a sentence: turning 今天 into a date, and telling how old the news in a sentence is."""

import re
from contextlib import suppress
from datetime import date, timedelta

from redian.algorithms.text.folding import is_traditional

_DAYS_AHEAD = {"前": -2, "昨": -1, "今": 0, "明": 1}
_TIMES_OF_DAY = {"天": "", "日": "", "晨": "早晨", "早": "早上", "晚": "晚", "夜": "夜间"}
RELATIVE_DAY = r"今[天日晨早晚夜]|昨[天日晨早晚夜]|明[天日晨早晚夜]|前天|刚刚|剛剛"
"""A quick test for whether `with_dates` could change a text."""
_MAY_BE_RELATIVE = re.compile(RELATIVE_DAY)
_RELATIVE_DAY = re.compile(
    r"""
    《[^》]*》  # The title of a work stays as it is.
    |(?P<just_now>(?:刚刚|剛剛)[，,]?)
    # These characters also end other words, as in 如今, 说明 and 目前.
    |(?P<day>(?<![如当當古])(?<![时時]至)今|昨|(?<![说說表声聲证證聪聰文透发發光黎昆])明
    |(?<![此之目提以空日当當])前(?=天))
    (?P<time>[天日晨早晚夜])(?!头条|頭條|俄[罗羅]斯|之星)
    (?P<part>凌晨|早[上晨]|[上中下]午|晚[上间間]?)?
    (?:\s?[（(](?:当地时间|當地時間)?\s?(?P<given>(?:\d+\s?月\s?)?\d+\s?日)[）)])?
    """,
    re.VERBOSE,
)
_DATE = re.compile(
    r"(?=[去上此早曾\d])"  # One look at a character spares trying each alternative at it.
    r"(?:(?P<long_ago>去年|上个?月|此前|早前|曾[于在经])"
    r"|(?:(?P<year>\d{4})\s?年\s?)?(?:(?P<month>\d\d?)\s?月\s?)?(?<!\d)(?P<day>\d\d?)\s?日)"
)
_OPENING = 30
"""A date this near the start of a sentence says when its news happened."""
_LONG_AGO = 30


def with_dates(text: str, written_on: date) -> str:
    """Replace words such as 今天 and 昨晚 by the date that they meant on the day of writing."""

    def dated(found: re.Match[str]) -> str:
        if found["just_now"]:
            return "" if found.start() == 0 else found[0][0]
        if not found["day"]:
            return found[0]
        day = written_on + timedelta(_DAYS_AHEAD[found["day"]])
        time = _TIMES_OF_DAY[found["time"]].replace("间", "間" if is_traditional(text) else "间")
        return (found["given"] or f"{day.month}月{day.day}日") + (found["part"] or time)

    return _RELATIVE_DAY.sub(dated, text) if _MAY_BE_RELATIVE.search(text) else text


def age_in_days(sentence: str, written_on: date) -> int:
    """Return how many days before its writing the sentence's news happened, or 0 if its opening gives no date."""
    found = _DATE.search(sentence, 0, _OPENING)
    if not found:
        return 0
    if found["long_ago"]:
        return _LONG_AGO
    number = int(found["day"])
    if not found["month"]:
        age = written_on.day - number
        # A day that lies far ahead in this month is one of the month before.
        return age + 30 if age < -20 else max(age, 0)
    with suppress(ValueError):  # A sentence may give a day that its month does not have.
        return max((written_on - date(int(found["year"] or written_on.year), int(found["month"]), number)).days, 0)
    return 0
