site: 中国政府网 (State Council)
group: national
checked_against: public crawlers of 2026. No saved news page.
hosts: [www.gov.cn]
lists:
  - url: https://www.gov.cn/{channel}.json
    format: json
    channels: {yaowen/liebiao/YAOWENLIEBIAO: 要闻, zhengce/zuixin/ZUIXINZHENGCE: 政策}
    items: $.*
    link: $.URL
    title: $.TITLE
    time: $.DOCRELPUBTIME
article_urls: '/content_\d+\.html?$'
categories: {domestic: 要闻|政策}
layouts:
  - body: ["#UCAP-CONTENT", div.pages_content]
    published_at: meta[name=firstpublishedtime]::attr(content)
