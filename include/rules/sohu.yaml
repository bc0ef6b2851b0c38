# Sohu's feeds want a device id and a body copied from each page, so the links come from its front pages.
# www.sohu.com forbids crawlers that it does not know. A link is fetched only from the host that it names, if that allows it.
site: 搜狐新闻 (Sohu)
checked_against: saved articles of 2023 and 2024; links in a saved front page of 2020. No saved mobile page.
hosts: [www.sohu.com, news.sohu.com, m.sohu.com]
lists:
  - url: https://news.sohu.com/
  - url: https://m.sohu.com/limit
rewrite:
  '^https?://(\w+\.sohu\.com/a/\d+_\d+).*': https://\1
article_urls: '/a/\d+_\d+$'
layouts:
  - body: //article[@id="mp-editor"]
    title: //div[@class="text-title"]/h1
    published_at: ['//*[@id="news-time"]', '//meta[@itemprop="datePublished"]/@content']
    source: //meta[@name="mediaid"]/@content
    drop:
      - //*[@id="backsohucom"]
      - //p[@data-role="original-title" or @data-role="editor-name"]
      - //h1/span[@class="article-tag"]
