import pytest

from redian.algorithms.subjects.names import Known, name_finder
from redian.algorithms.subjects.openings import opening_of
from redian.algorithms.subjects.places import Place
from redian.algorithms.subjects.reading import read

NEWS = {
    "politics": ("两国外长举行会谈", "双方就双边关系交换意见，一致同意加强高层交往，维护地区和平稳定。"),
    "military": ("海军驱逐舰完成实弹演习", "舰艇编队在某海域发射多枚导弹，检验了部队的作战能力。"),
    "finance": ("青岚股份：预计全年净利润增长三成", "青岚股份公告，预计归母净利润4亿元，同比增长30%。"),
    "tech": ("新款折叠屏手机发布", "这款手机搭载新一代处理器，支持快充，系统更新后可用语音助手。"),
    "society": ("男子深夜坠河被路人救起", "警方通报，一名男子酒后落水，两名路人将他拉上岸，民警随后赶到。"),
    "health": ("流感进入高发期，医生建议接种疫苗", "疾控专家提醒，老人和儿童感染病毒后出现发热症状，应及时就医。"),
    "education": ("中小学取消期末统考", "教育局要求各学校减轻学生负担，教师不得公布考试成绩排名。"),
    "sport": ("男篮加时取胜晋级决赛", "比赛最后一秒，球员命中三分，主教练赛后称球队将全力争夺联赛冠军。"),
    "culture": ("老演员主演的电影获奖", "这部影片由青年导演执导，改编自同名小说，上映后深受观众喜爱。"),
}


def subjects_of(title, text, finder=None):
    return next(read([opening_of(title, text)], finder or name_finder()))


def names_of(title, text, finder=None):
    return {(name.name, name.type, name.is_main) for name in subjects_of(title, text, finder).names}


@pytest.mark.parametrize("category", NEWS)
def test_each_category_is_found(category):
    assert subjects_of(*NEWS[category]).category == category


def test_an_article_is_judged_the_same_alone_and_in_any_batch():
    openings = [opening_of(*news) for news in [*NEWS.values(), ("", ""), (None, None), ("𠮷\0", "李大川说。" * 200)]]
    alone = [next(read([opening], name_finder())) for opening in openings]
    assert list(read(openings, name_finder())) == alone
    assert list(read(openings[::-1], name_finder())) == alone[::-1]


@pytest.mark.parametrize("spelling", ["马斯克", "埃隆·马斯克", "馬斯克"])
def test_a_name_has_one_spelling(spelling):
    assert names_of(f"{spelling}谈火星计划", f"{spelling}表示，飞船明年试飞。") == {("马斯克", "person", True)}


def test_names_that_no_list_holds_are_found_and_the_reporter_is_not():
    found = names_of(
        "青岚股份：董事长陈望舒辞职", "本报讯（记者 林小满）青岚股份有限公司公告，董事长陈望舒因个人原因辞职。"
    )
    assert {(name, name_type) for name, name_type, _ in found} == {("青岚股份", "organisation"), ("陈望舒", "person")}
    assert ("青岚股份", "organisation", True) in found


def test_a_ministry_belongs_to_the_country_before_it():
    assert names_of("法外交部：将撤离侨民", "法国外交部发表声明。") == {("法国外交部", "organisation", True)}


@pytest.mark.parametrize("title", ["小米粥怎么熬才香", "坚定理想，服务大众", "北京东城区迎来降雪", "警惕高通胀"])
def test_an_ordinary_word_is_no_company(title):
    assert not {name for name, _, _ in names_of(title, "")} & {"小米", "理想汽车", "大众汽车", "京东", "高通"}


def test_a_users_name_takes_over_a_bundled_one_with_all_its_spellings():
    own = Known("Tesla Inc.", "organisation")
    assert names_of("Tesla宣布降价", "", name_finder([("特斯拉", own)])) == {("Tesla Inc.", "organisation", True)}


@pytest.mark.parametrize(
    ("title", "text", "places"),
    [
        (
            "山体滑坡阻断公路",
            "新华社北京6月1日电 四川省通江县发生山体滑坡，道路中断。",
            [Place("CN", "四川", "巴中市")],
        ),
        ("纽约地铁因暴雨停运", "新华社伦敦6月1日电 美国纽约遭遇暴雨，地铁停运。", [Place("US", None, "纽约")]),
        ("巴西总统访华，称巴中关系牢固", "巴西总统表示，愿同中国深化合作，巴中前景广阔。", [Place("BR"), Place("CN")]),
        ("香港一大厦起火", "香港消防处表示，火势已受控制。", [Place("CN", "香港")]),
        ("索尼发布新款耳机", "北京时间今晚，索尼发布新一代耳机，支持主动降噪和蓝牙连接。", []),
    ],
)
def test_places_are_those_of_the_news(title, text, places):
    assert set(subjects_of(title, text).places) == set(places)
