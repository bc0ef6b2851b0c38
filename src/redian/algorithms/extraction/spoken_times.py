"""Times of day and months as people write them in Chinese, turned into figures. Pages and imports share it."""

import re

_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"〇": 0, "两": 2, "兩": 2}
_NUMBER = r"(?:\d\d?|[零〇一二两兩三四五六七八九十]{1,3})"
_MORNING = "凌晨|清晨|早[上晨间間]?|上午"
_AFTERNOON = "下午|午[后後]|傍晚|[黄黃]昏"
_NIGHT = "晚[上间間]?|[深半午]夜|夜[里裡间間晚]?"
_CLOCK = re.compile(
    rf"(?:(?P<morning>{_MORNING})|(?P<noon>[中正]午)|(?P<afternoon>{_AFTERNOON})|(?P<night>{_NIGHT})|(?<![\d:+十])) ?"
    rf"(?P<hour>{_NUMBER})(?: ?: ?(?=\d)| ?[时時点點][钟鐘整许許]? ?)"
    rf"(?:(?P<part>半|[一三]刻)|(?P<minute>{_NUMBER})(?!\d)(?:[:分](?P<second>\d\d?)秒?|分)?[许許]?)?"
)
_PERIOD_LAST = re.compile(
    rf"(?<![\d:])(\d\d?:\d\d(?::\d\d)?) ?({_MORNING}|[中正]午|{_AFTERNOON}|{_NIGHT})"
    r"(?![\u4e00-\u9fff]| ?\d\d?[:时時点點])"
)
_LATIN_PERIOD_FIRST = re.compile(r"(?<![\da-z])(?<!:\d\d )([ap]m) ?(\d\d?:\d\d(?::\d\d)?)", re.IGNORECASE)
_PARTS = {"半": 30, "一刻": 15, "三刻": 45}
_MONTH_BETWEEN = re.compile(rf"(?<![\d年])(\d\d?) ({_NUMBER})月,? (\d{{4}})")


def in_figures(text: str) -> str:
    """Rewrite the times in a text in figures: 晚8点半 becomes 20:30, and 01 六月 2026 becomes 2026-6-01.

    The midnight that ends a day becomes 24:00.
    """
    text = re.sub(r"(?i)(?<![a-z])([ap])\.m\.?", r"\1m", text)
    text = _LATIN_PERIOD_FIRST.sub(r"\2 \1", _PERIOD_LAST.sub(r" \2\1", text))
    text = _MONTH_BETWEEN.sub(lambda found: f"{found[3]}-{_value(found[2])}-{found[1]}", text)
    return _CLOCK.sub(_clock, text)


def _clock(found: re.Match[str]) -> str:
    hour = _value(found["hour"])
    if found["morning"] and hour == 12:
        hour = 0
    elif (found["afternoon"] and hour < 12) or (found["noon"] and hour < 3) or (found["night"] and 5 <= hour <= 12):
        hour += 12
    elif re.fullmatch(r"[\d: ]+", found[0]):
        return found[0]
    minute = _PARTS.get(found["part"]) or _value(found["minute"] or "0")
    return f" {hour:02}:{minute:02}" + (f":{int(found['second']):02}" if found["second"] else "")


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    tens, has_ten, ones = number.rpartition("十")
    return (_DIGITS.get(tens, 1) * 10 if has_ten else 0) + _DIGITS.get(ones[-1:], 0)
