site: 聯合新聞網 (UDN)
group: taiwan
checked_against: a public crawler of March 2026, one of whose two feeds failed in August 2026. No saved page.
hosts: [udn.com, "*.udn.com"] # A script sends the readers of some articles on to vip.udn.com and the like.
lists:
  - url: https://udn.com/api/more?page={page}&channelId=1&cate_id={channel}&type=breaknews
    format: json
    channels: {2: 社會, 4: 兩岸, 5: 國際, 6: 財經, 1: 要聞}
    items: $.lists.*
    link: $.titleLink
    title: $.title
    time: $.time.date
rewrite:
  "[?#].*": ""
article_urls: '/news/story/\d+/\d+$'
categories: {society: 社會, world: 國際, finance: 財經}
layouts:
  - body: [.article-content__editor, .article-body__editor]
