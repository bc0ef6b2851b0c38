site: 联合早报 (Lianhe Zaobao)
group: singapore
checked_against: a public crawler of February 2026. No saved page.
hosts: [www.zaobao.com, www.zaobao.com.sg] # Some readers are sent on to the second, which has another layout.
lists:
  - url: https://www.zaobao.com/realtime/{channel}
    channels: {china: 中国, world: 国际, singapore: 新加坡}
    items: [.card-listing .card .content-header a, '[data-testid="article-list"] a.article-link']
article_urls: '/story\d{8}-\d+$'
categories: {domestic: 中国, world: 国际|新加坡}
layouts:
  - body: [.article-body, .articleBody]
    drop: astro-island, .further-reading, .bff-recommend-article, .read-on-app-cover
