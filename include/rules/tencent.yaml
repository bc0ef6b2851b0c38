site: 腾讯新闻 (Tencent)
checked_against: saved articles of 2016 to 2024. The lists follow public crawlers, but send no device id as most of those do.
hosts: [news.qq.com, new.qq.com, i.news.qq.com, r.inews.qq.com]
headers: {Referer: "https://news.qq.com/"}
lists:
  - url: https://i.news.qq.com/web_feed/getPCList
    post: {base_req: {from: pc}, forward: "2", channel_id: "{channel}", flush_num: "{page}", item_count: 12}
    format: json
    channels:
      news_news_world: 国际
      news_news_finance: 财经
      news_news_tech: 科技
      news_news_mil: 军事
      news_news_sports: 体育
      news_news_ent: 娱乐
      news_news_top: 要闻
    items: [$.data.*, $.data.*.sub_item.*]
    link: https://news.qq.com/rain/a/{$.id}
    title: $.title
    time: $.publish_time
    max_pages: 5
  - url: https://r.inews.qq.com/gw/event/hot_ranking_list?page_size=50
    format: json
    items: [$.idlist.*.newslist.*, $.newslist.*]
    link: https://news.qq.com/rain/a/{$.id}
    title: $.title
    time: $.timestamp
rewrite:
  '//new\.qq\.com/rain/': //news.qq.com/rain/
article_urls: '/rain/a/\d{8}A\w+$' # A video has V after the day.
categories: {world: 国际, finance: 财经, tech: 科技, military: 军事, sport: 体育, entertainment: 娱乐}
layouts:
  - embedded: window.DATA =
    body: [$.originContent.text, '//div[@class="rich_media_content"]']
    title: [$.title, '//div[@class="content-article"]/h1']
    published_at: [$.pubtime, '//p[@class="media-meta"]']
    source: [$.media, '//p[@class="media-name"]']
  - body: //div[@class="content-article"][p[@class="one-p"]]
    title: //div[@class="LEFT"]/h1
    drop: //div[@id="Status"]
  - body: //div[@id="Cnt-Main-Article-QQ"]
    title: //div[@class="hd"]/h1
    published_at: //span[@class="a_time" or @class="pubTime"]
    source: //span[@class="a_source"]
    drop: //div[contains(@class, "rv-root")]
