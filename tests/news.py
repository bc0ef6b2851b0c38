"""Invented news, and homes built from it."""

import json
import random
import string
import tempfile
import uuid
from pathlib import Path

from redian.ingest.import_files import import_files
from redian.stages.planner import build
from tests.support import sql

FOG = "受大雾影响，青岚港今天上午全面封航，十二条客运航线暂停运营。青岚海事局介绍，港区能见度不足两百米，滞留旅客已被安置在候船大厅，复航时间将视大雾消散情况而定。港务集团已为旅客办理免费退票和改签手续。"
FOG_AGAIN = "青岚港因大雾停航，码头上数百名旅客滞留。海面能见度极低，青岚海事局一早下达封航通知，所有客轮回港避险，客运航线何时复航仍不确定。"
RAIL = "云溪至白鹭高速铁路今天正式开通运营，线路全长二百一十公里，沿途设六座车站。首趟列车从云溪东站驶出，两地旅行时间由三小时缩短到五十分钟，沿线山区群众从此告别了不通火车的历史，当地旅游企业已推出多条新线路。"
MUSEUM = "苍梧博物馆新馆落成，首展集中展出青铜器、漆器和竹简三百余件，其中出土于栖霞墓地的凤纹铜鼎首次与公众见面。展览将持续三个月，观众可提前预约免费参观。"


def row(key, title, text, day=1, source="alpha", time="09:00", **more):
    return {
        "id": key,
        "source": source,
        "title": title,
        "text": text,
        "published_at": f"2026-06-{day:02} {time}",
        **more,
    }


def report(topic, number):
    """A title and a text. Reports on one topic share their vocabulary, but no sentence."""
    shared, own = random.Random(topic), random.Random(f"{topic} {number}")
    vocabulary = [_name(shared) for _ in range(16)]
    sentences = ("的".join([*own.sample(vocabulary, 2), _name(own)]) for _ in range(8))
    return " ".join([*vocabulary[:2], own.choice(vocabulary)]), "。".join(sentences) + "。"


_PLACES = ["青岚", "云溪", "白鹭", "苍梧", "汐江", "栖霞", "岚峰", "林溪"]
_THINGS = [
    "港口",
    "铁路",
    "医院",
    "学校",
    "银行",
    "果园",
    "水库",
    "电厂",
    "剧院",
    "机场",
    "矿山",
    "船厂",
    "粮库",
    "隧道",
    "药厂",
    "渔村",
    "球队",
    "书店",
    "牧场",
    "大桥",
]
_DEEDS = [
    "扩建",
    "停运",
    "起火",
    "涨价",
    "获奖",
    "招聘",
    "检修",
    "搬迁",
    "亏损",
    "验收",
    "签约",
    "试航",
    "减产",
    "罚款",
    "重组",
    "开放",
    "演练",
    "捐赠",
    "招标",
    "降温",
]
_PEOPLE = ["居民", "专家", "记者", "工人", "游客", "商户", "司机", "学生", "乘客", "农户", "医生", "律师"]
_SAYINGS = ["表示", "担心", "认为", "介绍", "透露", "证实", "建议", "发现"]


def chinese_report(topic, number):
    """Like `report`, in Chinese words that the segmenter and the rules for lines know."""
    shared, own = random.Random(topic), random.Random(f"{topic} {number}")
    subject, things, deeds = shared.choice(_PLACES), shared.sample(_THINGS, 3), shared.sample(_DEEDS, 3)
    sentences = (
        f"{own.choice(_PEOPLE)}{own.choice(_SAYINGS)}，{subject}{own.choice(things)}{own.choice(deeds)}"
        f"涉及{own.randrange(100, 9999)}名{own.choice(_PEOPLE)}和{own.randrange(10, 999)}家{own.choice(things)}。"
        for _ in range(5)
    )
    return f"{subject}{things[0]}{deeds[0]} {own.randrange(10000, 99999)}名{own.choice(_PEOPLE)}受影响", "".join(
        sentences
    )


def _name(chance):
    return "".join(chance.choices(string.ascii_letters, k=5))


def stream(days=10, seed=0):
    """Running stories, one-off items, and reprints on the same and on later days."""
    chance, rows = random.Random(seed), []
    for day in range(1, days + 1):
        topics = [f"story {chance.randrange(6)}" for _ in range(6)] + [f"alone {day} {n}" for n in range(2)]
        copies = [report(topic, f"{day} {n}") for n, topic in enumerate(topics)]
        copies += [(old["title"], f"综合消息：{old['text']}") for old in chance.sample(rows, min(len(rows), 2))]
        for n, (title, text) in enumerate(copies):
            rows.append(row(f"{day}-{n}", title, text, day, f"site{chance.randrange(4)}", f"{8 + n:02}:00"))
    return rows


def two_days():
    """A Sunday and a Monday of `stream`, for a test that needs two days and two weeks, but no more."""
    return [item for item in stream(8) if item["published_at"] > "2026-06-07"]


def add(home, rows):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{uuid.uuid4().hex}.jsonl")
        path.write_text("".join(json.dumps(item) + "\n" for item in rows))
        import_files(home, [path])


def built(home, rows, settings=None, until=None):
    if settings:
        home.save(home.settings_file, settings.encode())
    add(home, rows)
    return build(home, until)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def sets_of(home, column):
    """The imported ids, grouped by a column of `articles`."""
    return sorted(keys for (keys,) in sql(home, f"select list_sort(list(external_id)) from articles group by {column}"))
