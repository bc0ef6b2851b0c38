"""What people call outlets, and their classes."""

from collections.abc import Iterable

from redian.reads.reader import Reader, Row

CLASS_NAMES = {
    "central": ("中央媒体", "central media"),
    "local": ("地方媒体", "local media"),
    "government": ("政府网站", "government sites"),
    "commercial": ("商业媒体", "commercial media"),
    "self_media": ("自媒体", "self-media"),
    "hk_mo_tw": ("港澳台媒体", "Hong Kong, Macao and Taiwan media"),
    "foreign": ("外国媒体", "foreign media"),
    "unknown": ("未分类媒体", "unclassed outlets"),
}
"""Each class in Chinese and in English."""


def with_outlet_names(reader: Reader, articles: Iterable[Row]) -> list[Row]:
    """Return rows for people to read, with the outlet's name as each one's `source`."""
    return [article | {"source": reader.outlet_name(article["source"])} for article in articles]
