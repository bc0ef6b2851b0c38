import pytest

from redian.algorithms.subjects.names import name_finder
from redian.algorithms.subjects.openings import opening_of
from redian.algorithms.subjects.reading import read


def subjects_of(news):
    title, _, text = news.partition("|")
    return next(read([opening_of(title, text)], name_finder()))


def places_of(news):
    return {place.city or place.province or place.country for place in subjects_of(news).places}


def main_names_of(news):
    return {(name.name, name.type) for name in subjects_of(news).names if name.is_main}


@pytest.mark.parametrize(
    ("news", "place"),
    [
        ("长春朝阳区新建三所幼儿园|记者从长春市朝阳区教育局获悉，朝阳区今年新建三所公办幼儿园。", "长春市"),
        ("南通通州区家纺企业订单回暖|南通市通州区家纺企业订单回暖，通州区商务局称出口增长一成。", "南通市"),
        ("通州区新建三所幼儿园|通州区教委介绍，新园秋季招生。", "北京市"),
        ("普陀区渔船全部回港避风|舟山市普陀区的渔船昨晚全部回港。", "舟山市"),
        ("鼓楼区一处老宅起火|江苏徐州消防通报，鼓楼区一处老宅起火。", "徐州市"),
        ("西湖区一菜场停业整顿|南昌市西湖区一菜场停业，西湖区已派人检查。", "南昌市"),
        ("台北松山区一大楼停电|台北市松山区一大楼停电，松山区公所已派员。", "台北市"),
        ("青海海南州光伏园区并网发电|青海省海南州一座光伏园区并网。海南州能源局介绍了园区。", "海南藏族自治州"),
        ("海南州牧民转场|海南州的牧民开始转场。", "海南藏族自治州"),
        ("河南县赛马会开幕|青海省河南县的赛马会昨天开幕。", "黄南藏族自治州"),
    ],
)
def test_a_district_is_not_its_namesake(news, place):
    assert places_of(news) == {place}


@pytest.mark.parametrize(
    ("news", "place"),
    [
        ("青岛香港中路水管爆裂|今晨，青岛香港中路与福州南路路口一处水管爆裂，香港中路被淹。", "青岛市"),
        ("西藏南路地铁站扶梯停运检修|上海地铁表示，西藏南路站两部扶梯即日起停运检修。", "上海市"),
        ("深圳大道改造工程下月动工|十堰市住建局介绍，深圳大道改造工程将于下月动工。", "十堰市"),
        ("成都道一处民宅起火|天津消防通报，和平区成都道一处民宅起火，成都道已恢复通行。", "天津市"),
        ("四川北路商圈改造完工|上海市虹口区四川北路商圈改造完工。", "上海市"),
        ("广州路一处路面塌陷|南京市广州路一处路面塌陷，广州路已封闭。", "南京市"),
        ("洛阳镇葡萄上市|常州市武进区洛阳镇的葡萄上市，洛阳镇今年种了万亩。", "常州市"),
        ("杭州一家兰州拉面馆被罚五万元|杭州市市场监管局通报，一家兰州拉面馆使用过期牛肉。", "杭州市"),
        ("沙县小吃店深夜起火|武汉消防通报，武昌区一家沙县小吃店起火。", "武汉市"),
        ("成都一日本料理店被查封|成都市一家日本料理店使用过期食材，该日本料理店已停业。", "成都市"),
        ("江苏银行深圳分行被罚|江苏银行深圳分行因违规放贷被罚，深圳监管局公布了处罚。", "深圳市"),
        ("米兰·霍拉克新小说出版|捷克作家米兰·霍拉克的新小说出版。米兰·霍拉克很少接受采访。", "CZ"),
        ("杰克·伦敦手稿在美国拍卖|美国作家杰克·伦敦的手稿昨天拍卖。", "US"),
    ],
)
def test_a_place_inside_another_name_is_not_where_the_news_is(news, place):
    assert places_of(news) == {place}


@pytest.mark.parametrize(
    ("news", "place"),
    [
        ("北京路面结冰 早高峰拥堵|今晨北京路面结冰。", "北京市"),
        ("香港街头挂起彩灯|香港街头昨晚挂起彩灯。", "香港"),
        ("淄博烧烤带火夜市|淄博烧烤走红后，夜市客流翻倍。", "淄博市"),
        ("河南村民挖出古钱|河南村民翻地时挖出一罐古钱。", "河南"),
    ],
)
def test_a_place_before_an_ordinary_word_stays(news, place):
    assert places_of(news) == {place}


@pytest.mark.parametrize(
    ("news", "place"),
    [
        ("长阳县一处山体滑坡|受强降雨影响，长阳县一处山体滑坡，县道中断。", "宜昌市"),
        ("前郭县稻田插秧进入尾声|前郭县水田插秧进入尾声。", "松原市"),
        ("威宁县马铃薯丰收|威宁县的马铃薯开始采挖。", "毕节市"),
        ("科左中旗遭遇沙尘|科左中旗昨天遭遇沙尘。", "通辽市"),
        ("长阳一处山体滑坡|长阳消防已赶到现场。", "宜昌市"),
        ("远安警方破获盗窃案|远安警方昨天抓获两人。", "宜昌市"),
        ("浙江缙云举行庙会|昨天，浙江缙云举行庙会。", "丽水市"),
        ("公安通报一起盗窃案|公安通报，两人已被抓获。", "CN"),
    ],
)
def test_a_county_is_known_by_its_short_name(news, place):
    assert places_of(news) == {place}


@pytest.mark.parametrize(
    "heading", ["\n相关阅读：", "\n【延伸阅读】", " 推荐阅读 ", "\n相关新闻\n", "猜你喜欢：", "\n下一篇："]
)
def test_related_links_are_not_read(heading):
    news = f"合肥一小区电梯停运三天|合肥一小区的电梯停运三天。{heading}马斯克到访德国\n四川暴雨\n四川成都地铁停运\n四川多地停课"
    assert (places_of(news), main_names_of(news)) == ({"合肥市"}, set())


def test_the_words_of_such_a_heading_cut_no_sentence():
    assert opening_of("停运", "据相关报道：合肥停运。相关报道称已修好。").endswith("已修好。")


@pytest.mark.parametrize(
    "name",
    [
        *("李强国", "王毅然", "刘鹤年", "王宁远"),
        *(
            "买买提·艾力",
            "阿依古丽·吐尔逊",
            "努尔兰·别克",
            "热依汗古丽",
            "扎西顿珠",
            "次仁卓玛",
            "乌兰其其格",
            "吉克阿依",
        ),
    ],
)
def test_a_persons_name_is_whole(name):
    assert main_names_of(f"{name}获评劳动模范|果农{name}获评劳动模范。{name}提出要种核桃。") == {(name, "person")}


@pytest.mark.parametrize(
    ("news", "name"),
    [
        ("李强国务院会议上谈就业|李强国务院会议上说，就业要稳。", "李强"),
        ("王毅同外宾会谈|王毅同来访的客人会谈。", "王毅"),
        ("李强强调稳就业|李强强调，就业要稳。", "李强"),
    ],
)
def test_a_well_known_name_takes_nothing_from_the_next_word(news, name):
    assert (name, "person") in main_names_of(news)


@pytest.mark.parametrize(
    ("news", "firm"),
    [
        ("驰鹿S5启动召回|三起自燃事故之后，驰鹿汽车承认电池存在缺陷。驰鹿将免费更换电池。", "驰鹿汽车"),
        ("使用过期原料 甜栗茶饮被罚|省里今天公布处罚决定：甜栗茶饮因使用过期水果被罚款。", "甜栗茶饮"),
        ("暗访甜栗茶饮：过期水果接着用|连锁品牌甜栗茶饮宣称水果当天现切。", "甜栗茶饮"),
        ("拾光影业被罚三百万元|因虚假宣传，拾光影业被罚款。拾光影业表示接受处罚。", "拾光影业"),
        ("来福士多药业被罚三百万元|因虚假宣传，来福士多药业被罚款三百万元。来福士多药业表示接受处罚。", "来福士多药业"),
        ("橘豚烘焙就异物致歉|有顾客吃出异物，橘豚烘焙今天致歉。", "橘豚烘焙"),
    ],
)
def test_an_unknown_firm_is_whole(news, firm):
    assert main_names_of(news) == {(firm, "organisation")}


@pytest.mark.parametrize("kind", ["新能源汽车", "电动汽车", "电竞酒店", "连锁超市", "冷链物流"])
def test_a_kind_of_business_is_no_firm(kind):
    assert not main_names_of(f"{kind}被看好|今年以来，{kind}越来越多。人们说{kind}很方便。")
