site: 公視新聞 (PTS)
group: taiwan
checked_against: a public crawler of December 2025. No saved page.
hosts: [news.pts.org.tw]
lists:
  - url: https://news.pts.org.tw/dailynews
    items: h1 a, h2 a
    title: .
article_urls: '/article/\d+$'
layouts:
  - body: .post-article
    published_at: .article-time time
