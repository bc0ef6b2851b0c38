"""Invented news with places, names and categories, and the later news that continues one of its stories."""

import json

from typer.testing import CliRunner

from redian.cli.app import app
from redian.core.ids import article_id
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, row, write

PLANT = "青岚汽车今天宣布，将在四川成都建设一座电池工厂。青岚汽车成都工厂总投资三十亿元，计划明年年底投产，可为十万辆汽车配套电池。"
SHOW = "法国巴黎的栖霞画廊今天举办漆器展览，展出漆器两百件。法国观众在巴黎排队入场，展览将持续到九月。"
LATER = "青岚汽车成都电池工厂今天正式开工，总投资增至五十亿元。青岚汽车表示，成都工厂建成后可为二十万辆汽车配套电池。"


def url(key):
    return f"https://news.example/{key}"


def id_of(key):
    return article_id(url(key))


def _row(key, title, text, day, source, time="09:00", channel="society"):
    return row(key, title, text, day, source, time, url=url(key), channel=channel)


EARLY = [
    _row("fog", "大雾致青岚港封航", FOG, 1, "alpha", "08:00"),
    _row("fog-copy", "青岚港全面封航", FOG, 1, "beta"),
    _row("fog-again", "青岚港因大雾停航", FOG_AGAIN, 1, "gamma", "10:00"),
    _row("plant", "青岚汽车将在成都建电池工厂", PLANT, 1, "beta", "07:30", "finance"),
    _row("plant-copy", "青岚汽车宣布在成都建电池工厂", PLANT, 1, "gamma", "11:00", "finance"),
    _row("show", "法国巴黎举办漆器展览", SHOW, 1, "alpha", channel="culture"),
    _row("hidden", "云溪至白鹭高铁开通", RAIL, 1, "alpha"),
    _row("gone", "苍梧博物馆新馆落成", MUSEUM, 1, "alpha", channel="culture"),
]
LATE = [_row(f"later{n}", "青岚汽车成都电池工厂正式开工", LATER, 8, f"site{n}", channel="finance") for n in range(6)]


def publish_early(home):
    """Only one story a period is in the overall ranking. One is hidden, and one article is taken down."""
    write(home.watchlists_file, "cars: {match: 青岚汽车 OR 高铁 OR 博物馆}")
    write(home.names_file, "organisations: {青岚汽车: [Qinglan], 白鹭航空: []}")
    write(home.corrections_file, f"hide: [{id_of('hidden')}]\ntake_down: [{url('gone')}]")
    built(home, EARLY, "workers: 1\nhot: {top: 1}")
    return home


def command(home, *words):
    return CliRunner().invoke(app, [*map(str, words), "--home", home.address], catch_exceptions=False)


def printed(home, *words):
    return json.loads(command(home, *words, "--json").stdout)
