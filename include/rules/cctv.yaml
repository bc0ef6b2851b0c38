site: 央视网 (CCTV)
checked_against: a saved list of 2020. No saved article; the layout follows public crawlers.
hosts: ["*.cctv.com"]
lists:
  - url: https://news.cctv.com/2019/07/gaiban/cmsdatainterface/page/{channel}_1.jsonp
    format: json
    channels: {china: 国内, world: 国际, society: 社会, law: 法治, ent: 文娱, tech: 科技, life: 生活, news: 新闻}
    items: $.data.list.*
    link: $.url
    title: $.title
    time: $.focus_date
rewrite:
  "^http:": "https:"
  "[?#].*": ""
article_urls: '/\d{4}/\d\d/\d\d/ARTI\w+\.shtml$'
categories: {domestic: 国内, world: 国际, society: 社会|法治, entertainment: 文娱, tech: 科技}
layouts:
  - embedded: var contentdate # A script fills #content_area from this string.
    body: [$., "#content_area", div.cnt_bd]
    title: h1
