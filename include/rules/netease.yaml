site: 网易新闻 (NetEase)
checked_against: saved articles of 2015 to 2024; links in saved list pages of 2019 and 2020. The JSON lists follow public crawlers.
hosts: ["*.163.com"]
lists:
  - url: https://news.163.com/special/0001220O/news_json.js
    format: json
    items: $.news.*.*
    link: $.l
    title: $.t
    time: $.p
  - url: https://news.163.com/{channel}/
    channels: {domestic: 国内, world: 国际}
  - url: https://news.163.com/special/cm_yaowen20200213/?callback=data_callback
    later_url: https://news.163.com/special/cm_yaowen20200213_{page:02}/?callback=data_callback
    format: json
    channels: [要闻]
    items: $.*
    link: $.docurl
    title: $.title
    max_pages: 5
rewrite:
  "^http:": "https:"
  "[?#].*": ""
  '//dy\.163\.com/(v2/)?article/(detail/)?': //www.163.com/dy/article/
article_urls: '163\.com/(\w+/article|\d\d/\d{4}/\d\d)/[0-9A-Z]{16}\.html$'
categories:
  domestic: 国内
  world: 国际
  finance: /money[./]
  sport: /sports[./]
  entertainment: /ent[./]
  tech: /tech[./]
  military: /war[./]
layouts:
  - until: 2020-12-31
    body: //div[@id="endText"]
    title: ['//div[@id="epContentLeft"]/h1', '//h1[@id="h1title"]']
    published_at: ['//div[@class="post_time_source"]', '//div[contains(@class, "ep-time-soure")]']
    source: //a[@id="ne_article_source"]
    drop:
      - //p[@class="otitle"]
      - //div[contains(@class, "ep-source") or contains(@class, "related_article")]
  - body: //div[@class="post_body"][not(div[@id="endText"])]
    title: //h1[@class="post_title"]
    published_at: ['//div[@class="post_info"]', /html/@data-publishtime]
    source: //div[@class="post_info"]/a[1][not(contains(., "举报"))]
    drop: //p[@class="otitle"]
