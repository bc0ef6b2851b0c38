site: 经济日报 (Economic Daily)
group: epapers
checked_against: public crawlers of September 2026. No saved page. The archive goes back to 2022 at least.
hosts: [paper.ce.cn]
lists:
  - url: http://paper.ce.cn/pc/layout/{day:%Y%m/%d}/node_{page:02}.html # https answers 504.
    items: a, area
    max_pages: 32
article_urls: '/content_\d+\.html$'
layouts:
  - body: [founder-content, "#ozoom"]
    title: h1
