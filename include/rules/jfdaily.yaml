site: 上观新闻 (Shanghai Observer)
group: regional
checked_against: public crawlers of September 2026. No saved page.
hosts: [www.jfdaily.com]
lists:
  - url: https://www.jfdaily.com/staticsg/data/web/home/{channel}newslist.json
    format: json
    channels: {top: 头条, recommand: 推荐, quick: 快讯, more: 更多}
    items: $.data.*
    skip: {$.newstype: "^[^0]"} # Only type 0 is an article.
    link: https://www.jfdaily.com/news/detail?id={$.id}
    title: $.title
    time: $.publishtime
fetch_from:
  '/news/detail\?': /news/getNewsDetail?
layouts:
  - body: $.object.detail
    title: $.object.title
    published_at: $.object.publishtime
