site: 中国日报中文网 (China Daily)
group: national
checked_against: one saved article of 2023. The lists follow public crawlers.
hosts: [china.chinadaily.com.cn, cn.chinadaily.com.cn, world.chinadaily.com.cn, caijing.chinadaily.com.cn]
lists:
  - url: https://{channel}
    channels:
      china.chinadaily.com.cn/5bd5639ca3101a87ca8ff636: 时政
      world.chinadaily.com.cn/5bd55927a3101a87ca8ff618: 国际
    items: div.busBox3
    link: h3 a
    title: h3 a
    time: p b
article_urls: '/a/\d{6}/\d\d/WS\w{24}\.html$'
categories: {domestic: 时政, world: 国际}
layouts:
  - body: "#Content"
    title: h1.dabiaoti
    published_at: .fenx .xinf-le
