"""Two days of invented news: a small one, and one with more topics than any chat message holds."""

import html
import random

from tests.news import FOG, FOG_AGAIN, RAIL, built, row, write

HOSTILE = (
    '<@all> <!channel> <at user_id="all">x</at> @everyone [点我 a](http://evil.example) www.evil.example '
    "&lt;b&gt; <b>*热*\r\nBcc: x@evil.example\u202e"
)
TOPICS = 120


def _words(chance, length):
    return "".join(chr(chance.randrange(0x4E00, 0x9000)) for _ in range(length))


def publish_week(home):
    chance = random.Random(0)
    rows = [
        row("fog", "大雾致青岚港封航", FOG, 1, "alpha", "08:10", url="https://alpha.example/fog"),
        row("copy", "青岚港全面封航", FOG, 1, "beta", "09:00"),
        row("again", "青岚港因大雾停航", FOG_AGAIN, 1, "gamma", "10:00"),
        row("rail", "云溪至白鹭高铁开通", RAIL, 1, "beta", "07:00"),
        row(
            "hostile",
            f"<p>{html.escape(HOSTILE)}</p>",
            "市立图书馆宣布延长夜间开放，读者可以借阅到深夜。",
            1,
            "<@all>",
            url="https://a.example/x)y",
        ),
    ]
    rows += [
        row(f"n{n}", _words(chance, 30), _words(chance, 60) + "。", 2, url=f"https://alpha.example/{n}/{'a' * 80}")
        for n in range(TOPICS)
    ]
    write(home.watchlists_file, "港口: {match: 青岚港 OR 码头}\nrail: {match: 山区}\nmars: {match: 火星探测}")
    built(home, rows, "workers: 1")
    return home
