"""Emoji, and the names in square brackets by which exports write a platform's own emoticons.

Square brackets also hold words that matter, as in [更正] or [AI]. So a name must be known, or be used as no word is.
"""

import re

_NAMES = """
    微笑 可爱 太开心 鼓掌 嘻嘻 哈哈 笑cry 笑哭 挤眼 馋嘴 黑线 汗 挖鼻 哼 怒 委屈 可怜 失望 悲伤 泪 允悲 苦涩 害羞 污
    爱你 亲亲 抱一抱 抱抱 色 憧憬 舔屏 哇 坏笑 阴险 笑而不语 偷笑 酷 并不简单 思考 疑问 费解 晕 衰 骷髅 嘘 闭嘴 傻眼
    吃惊 裂开 感冒 生病 吐 拜拜 鄙视 白眼 左哼哼 右哼哼 抓狂 怒骂 打脸 顶 互粉 钱 哈欠 困 睡 求饶 吃瓜 打call 酸 彩虹屁
    二哈 喵喵 摊手 跪了 单身狗 熊猫 兔子 猪头 奥特曼 神马 浮云 给力 威武 围观 心 伤心 鲜花 男孩儿 女孩儿 握手 赞 弱
    耶 拳头 来 作揖 加油 中国赞 话筒 蜡烛 蛋糕 礼物 干杯 钟 太阳 月亮 微风 下雨 照相机 绿丝带 喜 羞嗒嗒 好喜欢 好爱哦
    偷乐 赞啊 笑哈哈 求关注 泪奔 送花花 努力 开学季 锦鲤 撇嘴 发呆 得意 流泪 大哭 尴尬 发怒 调皮 呲牙 惊讶 难过 囧
    愉快 傲慢 惊恐 流汗 憨笑 悠闲 奋斗 咒骂 敲打 再见 擦汗 抠鼻 快哭了 笑脸 脸红 破涕为笑 恐惧 无语 嘿哈 捂脸 奸笑
    机智 皱眉 天啊 社会社会 旺柴 好的 翻白眼 让我看看 叹气 嘴唇 爱心 心碎 拥抱 强 胜利 抱拳 勾引 合十 玫瑰 凋谢 炸弹
    便便 庆祝 红包 發 福 烟花 爆竹 跳跳 发抖 转圈 大笑 比心 感谢 祈祷 送心 灵机一动 看 惊喜 飞吻 暗中观察 抠脸 狗头
    我想静静 尬笑 不失礼貌的微笑 小鼓掌 强壮 碰拳 点赞 火 喇叭 话题 超话
    doge good cry ok no haha emm yeah smile grin sob facepalm thumbsup rose heart lol
"""
"""The usual ones of 微博, 微信 and 抖音. 话题 and 超话 are no pictures, but exports mark tags with them alike."""
_KNOWN = frozenset(_NAMES.split())

_EMOJI_OR_NAME = re.compile(
    # Python skips ahead faster if a pattern starts with one class.
    r"[\[\U0001f000-\U0001faff\u2600-\u2604\u2607-\u27bf\u2b50\u203c\ufe0f]"
    r"(?:(?<!\[)|(?P<name>\w{1,8})\](?P<again>(?:\[(?P=name)\])*))"
)
_OF_XIAOHONGSHU = re.compile(r"[\u4e00-\u9fff]+R")


def without_emoticons(text: str) -> str:
    return _EMOJI_OR_NAME.sub(lambda found: "" if _is_emoticon(found) else found[0], text)


def _is_emoticon(found: re.Match[str]) -> bool:
    if not (name := found["name"]):
        return True
    is_repeated = bool(found["again"]) and not name.isascii()  # In a[i][i], it is an index.
    return is_repeated or name.lower() in _KNOWN or bool(_OF_XIAOHONGSHU.fullmatch(name))
