"""A few days of invented news, with one article that tries to be code."""

import html
import json
import shutil

import duckdb

from redian.home import Home
from redian.ingest.import_files import import_files
from redian.stages import planner

BRIDGE = "青岚大桥今天正式通车"
FERRY = "云溪港大雾导致轮渡停航"
HOSTILE = "=1+1</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1>[red]图书馆"

_BRIDGE = "青岚大桥今天上午正式通车。大桥全长三千米，主塔高一百八十米，两岸居民过江的时间从一小时缩短到十分钟。"
_ROWS = [
    ("bridge", BRIDGE, _BRIDGE, "06-01 08:00", "晨报", "交通"),
    ("copy", "转载：青岚大桥正式通车", _BRIDGE, "06-01 09:30", "晚报", "交通"),
    (
        "toll",
        "青岚大桥通车首日免收通行费",
        "青岚大桥通车首日，大桥收费站免费放行，车流排起长队。",
        "06-01 11:00",
        "电台",
        "交通",
    ),
    ("ferry", FERRY, "云溪港清晨出现大雾，能见度不足百米，所有轮渡航线暂停。", "06-01 07:00", "晨报", "天气"),
    (
        "bus",
        "青岚大桥通车后新增公交线路",
        "青岚大桥通车后，公交公司开通两条经过大桥的线路。",
        "06-02 10:00",
        "晚报",
        "交通",
    ),
    (
        "library",
        f"<p>{html.escape(HOSTILE)}</p>",
        "市立图书馆宣布延长夜间开放，读者可以借阅到深夜。",
        "06-02 12:00",
        "<b>周刊</b>",
        None,
    ),
    (
        "night",
        "青岚大桥通车一周点亮夜景",
        "青岚大桥通车满一周，大桥主塔的景观灯首次点亮。",
        "06-08 20:00",
        "晨报",
        "交通",
    ),
    ("empty", "没有正文", "", "06-08 21:00", "晨报", None),
]


def publish_news(home, site="https://news.example"):
    home.path.mkdir(parents=True, exist_ok=True)
    home.settings_file.write_text("workers: 1\ncategories: {channels: {交通: 社会, 天气: 气象}}", "utf-8")
    rows = [
        {"id": id, "title": title, "text": text, "published_at": f"2020-{time}", "source": source, "channel": channel}
        | {"url": f"{site}/{id}"}
        for id, title, text, time, source, channel in _ROWS
    ]
    (home.path / "news.json").write_text(json.dumps(rows))
    import_files(home, [home.path / "news.json"])
    planner.build(home)
    return home


def altered(home, folder, statements):
    """A home with only the database, changed to a state that would take a crawl or weeks of news to reach."""
    copy = Home(folder)
    shutil.copyfile(home.database, copy.database)
    with duckdb.connect(copy.database) as db:
        db.execute(statements)
    return copy
