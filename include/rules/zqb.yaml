site: 中国青年报 (China Youth Daily)
group: epapers
checked_against: a public crawler of September 2026. No saved page.
hosts: [zqb.cyol.com]
lists:
  - url: https://zqb.cyol.com/pc/layout/{day:%Y%m/%d}/node_{page:02}.html
    items: a, area
    max_pages: 32
article_urls: '/content_\d+\.html$'
layouts:
  - body: [founder-content, "#ozoom"]
    title: h1
