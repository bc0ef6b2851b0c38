site: 中国新闻网 (chinanews)
checked_against: one saved article of 2020. The list follows public crawlers.
hosts: ["*.chinanews.com.cn", "*.chinanews.com"]
lists:
  - &scroll
    url: https://www.chinanews.com.cn/scroll-news/{day:%Y/%m%d}/news.shtml
    items: //li[div[@class="dd_bt"]]
    link: div[@class="dd_bt"]/a
    title: div[@class="dd_bt"]
    time: div[@class="dd_time"]
    channel: div[@class="dd_lm"]
  - <<: *scroll
    url: https://www.chinanews.com.cn/scroll-news/news1.html
rewrite:
  '^https?://www\.chinanews\.com(\.cn)?/': https://www.chinanews.com.cn/
article_urls: '\.cn/(?!tp/|shipin/)[\w/]+/\d{4}/\d\d-\d\d/\d+\.shtml$' # Not photos or videos.
categories:
  domestic: 国内|时政|港澳|台湾|大湾区
  world: 国际|华人
  finance: 财经|产经|金融|证券|房产|汽车|能源
  society: 社会|法治
  sport: 体育
  entertainment: 娱乐
  tech: IT|科技
  military: 军事
  culture: 文化
  health: 健康
layouts:
  - body: ['//div[@class="left_zw"]', '//div[@class="content_desc"]', '//div[@class="t3"]']
    title: ['//div[@id="cont_1_1_2"]//h1', //h1]
    published_at: ['//*[@id="pubtime_baidu"]', '//div[@class="left-t"]']
    source: ['//*[@id="source_baidu"]', '//a[@class="source"]']
    drop: //*[@class="adInContent" or @class="adEditor"]
