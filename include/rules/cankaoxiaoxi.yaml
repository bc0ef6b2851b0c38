site: 参考消息 (Reference News)
group: national
checked_against: public crawlers of December 2025 and June 2026. No saved page.
hosts: [china.cankaoxiaoxi.com]
lists:
  - url: https://china.cankaoxiaoxi.com/json/channel/{channel}/list.json
    format: json
    channels: {zhongguo: 中国, gj: 国际, junshi: 军事, guandian: 观点, diyi: 第一关注}
    items: $.list.*.data
    skip: {$.moVideoPath: .}
    link: $.url
    title: $.title
    time: $.publishTime
article_urls: '/pages/.+\.html'
fetch_from:
  '^.*?/pages/(.+)\.html.*': https://china.cankaoxiaoxi.com/json/content/\1.detailjson
categories: {domestic: 中国, world: 国际, military: 军事}
layouts:
  - body: $.txt
    published_at: $.publishTime
