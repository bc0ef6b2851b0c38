site: 光明网 (Guangming Online)
group: national
checked_against: one saved article of 2024. The lists follow public crawlers.
hosts: ["*.gmw.cn"]
lists:
  - url: https://news.gmw.cn/node_{channel}.htm
    channels: {23548: 时政, 23547: 国际, 23545: 经济, 23708: 社会}
    items: ul.channel-newsGroup a
article_urls: '/\d{4}-\d\d/\d\d/content_\d+\.htm$'
categories: {domestic: 时政, world: 国际, finance: 经济, society: 社会}
layouts:
  - body: .u-mainText
    title: h1.u-title
    published_at: .m-con-time
    source: .m-con-source
