site: 华尔街见闻 (Wallstreetcn)
group: finance
checked_against: public crawlers of June and November 2025. No saved page.
hosts: [api-one.wallstcn.com]
lists:
  - url: https://api-one.wallstcn.com/apiv1/content/information-flow?channel=global-channel&accept=article&limit=30
    format: json
    items: $.data.items.*
    skip: {$.resource_type: ^(ad|theme|live)$}
    link: $.resource.uri
    title: $.resource.title
    time: $.resource.display_time
rewrite:
  "[?#].*": ""
article_urls: '/articles/\d+$'
fetch_from:
  '^https://wallstreetcn\.com/articles/(\d+)$': https://api-one.wallstcn.com/apiv1/content/articles/\1?extract=0
categories: {finance: wallstreetcn}
layouts:
  - body: $.data.content|content_more
    title: $.data.title
    source: $.data.source_name
