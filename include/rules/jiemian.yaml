site: 界面新闻 (Jiemian)
group: finance
checked_against: public crawlers of May and August 2026. No saved page.
hosts: [www.jiemian.com, papi.jiemian.com]
lists:
  - url: https://www.jiemian.com/lists/4.html
  - url: https://papi.jiemian.com/page/api/kuaixun/getlistmore?cid={channel}kb&tagid={channel}&start_time={day_end}&page=1
    format: json
    channels: {1322: 快讯, 1323: 快讯, 1325: 快讯}
    items: $.result.list.*
    link: https://www.jiemian.com/article/{$.id}.html
    title: $.title
    time: $.publishtime
rewrite:
  "^http:": "https:"
  "[?#].*": ""
article_urls: '/article/\d+\.html$'
layouts:
  - body: div.article-content
    title: div.article-header h1
    published_at: div.article-info span::attr(data-article-publish-time)
    drop: p.report-view
