site: 光明日报 (Guangming Daily)
group: epapers
checked_against: public crawlers of September 2026. No saved page. The archive starts on 2026-01-01.
hosts: [epaper.gmw.cn]
lists:
  - url: https://epaper.gmw.cn/gmrb/html/layout/{day:%Y%m/%d}/node_{page:02}.html
    items: a, area
    max_pages: 32
article_urls: '/content_\d+\.html$'
layouts:
  - body: [founder-content, "#ozoom"]
    title: h1
