site: 新浪新闻 (Sina)
checked_against: saved articles of 2016 to 2024. The lists follow public crawlers, the dated one those of 2019 to 2022.
hosts: ["*.sina.com.cn"]
headers: {Referer: "https://news.sina.com.cn/"}
lists:
  - &roll
    url: https://feed.mix.sina.com.cn/api/roll/get?pageid=153&lid=2509&num=50&page={page}
    format: json
    items: $.result.data.*
    link: $.url
    title: $.title
    time: $.ctime
    max_pages: 40
  - <<: *roll
    url: https://feed.mix.sina.com.cn/api/roll/get?pageid=153&lid=2509&etime={day_start}&stime={day_end}&ctime={day_end}&date={day}&num=50&page={page}
rewrite:
  "^http:": "https:"
  "[?#].*": ""
article_urls: '/doc-\w+\.shtml$'
categories:
  military: //mil\.
  domestic: //news\.sina\.com\.cn/c/
  world: //news\.sina\.com\.cn/w/
  society: //news\.sina\.com\.cn/s/
  tech: //tech\.|/tech/
  finance: //finance\.
  sport: //sports\.
  entertainment: //ent\.
layouts:
  - body: ['//div[@id="article"]', '//div[@id="artibody"]']
    title: ['//h1[@class="main-title"]', '//h1[@id="artibodyTitle"]']
    published_at: ['//div[@class="date-source"]/span[@class="date"]', '//*[@id="pub_date"]', '//span[@class="time-source"]']
    source: ['//div[@class="date-source"]/*[contains(@class, "source")]', '//meta[@name="mediaid"]/@content']
    drop:
      - //p[@class="show_author" or @class="article-editor"]
      - //div[@class="wap_special" or @class="ct_hqimg" or contains(@class, "appendQr")]
      - //div[starts-with(@id, "videoList") or @class="artical-player-wrap"]
