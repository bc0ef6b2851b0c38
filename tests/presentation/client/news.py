"""Four days of invented news about two car makers, with a list of shares and an article that tries to be code."""

import html

from tests.news import built, row, write

EVIDENCE = "青岚汽车因刹车缺陷被监管部门立案调查并处罚，已有车主起诉。"
RECALL = f"青岚汽车今天向车主发出一封公开信，说明三万辆轿车的情况。{EVIDENCE}青岚汽车称车主可到店检查。"
VISIT = "白鹭国总统今天抵达苍梧市，开始为期三天的访问。白鹭国总统将出席苍梧论坛，并同苍梧市工商界人士座谈，访问期间还将签署多项协议。"
STOP = "白鹭国总统今天下午参观青岚汽车工厂，试乘了青岚汽车的新车。"
HOSTILE = '=HYPERLINK("http://evil.example")青岚汽车<script>alert(1)</script>&\x0b'
HOSTILE_SOURCE = "<r><t>周刊</t></r>"


def url(key):
    return f"https://news.example/{key}"


def _row(key, title, text, day, source="alpha", time="09:00"):
    return row(key, title, text, day, source, time, url=url(key))


ROWS = [
    _row("plant", "青岚汽车将在成都建电池工厂", "青岚汽车宣布在成都建设电池工厂。青岚汽车计划明年投产。", 1),
    _row("rival1", "云溪汽车发布新款皮卡", "云溪汽车发布一款纯电皮卡。云溪汽车称续航六百公里。", 2),
    _row("recall", "青岚汽车致信三万名车主", RECALL, 3),
    _row("copy", "青岚汽车致信三万名车主", RECALL, 3, "beta", "10:00"),
    _row("shares", "股市收盘：三大指数涨跌不一", "科技股多数上涨，栖霞涨2%，苍梧涨1%，青岚汽车涨0.3%。", 3),
    _row("visit", "白鹭国总统抵达苍梧市开始访问", VISIT, 4, time="08:00"),
    _row("visit-copy", "白鹭国总统抵达苍梧市开始访问", VISIT, 4, "gamma", "08:30"),
    _row(
        "stop", "白鹭国总统访问苍梧市 参观青岚汽车", f"{VISIT}\n{STOP}\n青岚汽车董事长陈望舒陪同。", 4, "beta", "16:00"
    ),
    _row("rival2", "云溪汽车在海南开设门店", "云溪汽车的海南门店周四开业。云溪汽车提供试驾。", 4),
    _row(
        "hostile",
        f"<p>{html.escape(HOSTILE)}</p>",
        "青岚汽车董事长陈望舒捐建一座图书馆。青岚汽车的员工担任志愿者。",
        4,
        HOSTILE_SOURCE,
    ),
]


def publish_months(home):
    write(home.watchlists_file, "青岚: {match: 青岚汽车}\nyunxi: {match: 云溪汽车}\nmars: {match: 火星}")
    write(home.names_file, "people: {陈望舒: []}\norganisations: {青岚汽车: [], 云溪汽车: []}")
    # The verdicts keep these tests apart from the models, which have their own.
    verdicts = dict.fromkeys(["recall", "copy"], "{concern: legal, severity: 3}") | {
        "shares": "passing",
        "hostile": "positive",
    }
    verdicts |= {"plant": "neutral", "stop": "neutral"}
    lines = ", ".join(f'"{url(key)}": {verdict}' for key, verdict in verdicts.items())
    write(home.corrections_file, f"mentions: {{青岚: {{{lines}}}}}\nsplit: [['{url('hostile')}']]\n")
    built(home, ROWS, "workers: 1")
    return home
