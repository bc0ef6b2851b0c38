site: 第一财经 (Yicai)
group: finance
checked_against: a public crawler of April 2026. No saved page.
hosts: [www.yicai.com]
lists:
  - url: https://www.yicai.com/api/ajax/getlatest?page={page}&pagesize=30
    format: json
    items: $.*
    skip: {$.AppID: "^0$"} # The paid section.
    link: $.url
    title: $.NewsTitle
    time: $.CreateDate
    channel: $.ChannelName
article_urls: '/(news|brief)/\d+\.html$'
categories: {tech: 科技, world: 全球|海外, finance: yicai}
layouts:
  - body: ["#multi-text", .multiText, .txt]
    title: h1
