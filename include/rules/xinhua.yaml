site: 新华网 (Xinhua)
checked_against: saved articles of 2019 to 2023. The lists and the newest body selector follow public crawlers.
hosts: ["*.news.cn", "*.xinhuanet.com"]
lists:
  - url: https://www.news.cn/{channel}.json
    format: json
    channels: # Each channel's page names its file.
      politics/ds_a6d618872de143bdafa2556915a7ae12: 时政
      world/ds_8d5294ed513c4779af6242a3623aa27b: 国际
      fortune/ds_b53aac3e4e6342f699a9e2acdd0ee8fd: 财经
    items: $.datasource.*
    link: [$.publishUrl, $.linkUrls.**] # A row can hold several articles.
    title: $.title
    time: $.publishTime
rewrite:
  '^http://www\.news\.cn/': https://www.news.cn/
article_urls: '/(c\.html|c_\d+\.htm)$'
categories: {domestic: 时政, world: 国际, finance: 财经}
layouts:
  - body: ['//*[@id="detailContent"]', '//div[@id="detail"]']
    title: //div[contains(@class, "head-line")]/h1/span[@class="title"] | //div[contains(@class, "head-line")]/h1[not(span)]
    published_at: //div[contains(@class, "mheader")]/div[@class="info"]
    source: ['//div[@class="source"]', '//meta[@name="source"]/@content']
    drop: //div[@id="articleEdit"]
  - body: //div[@id="p-detail"]
    title: //div[@class="h-title"]
    published_at: //span[@class="h-time"]
    source: //em[@id="source"]
    drop: //div[@class="p-tags" or @class="lb" or contains(@class, "zan-wap")]
