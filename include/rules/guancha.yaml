site: 观察者网 (Guancha)
checked_against: saved articles of 2019. The lists follow public crawlers.
hosts: [www.guancha.cn]
lists:
  - url: https://www.guancha.cn/api/gundong.htm
    format: json
    items: $.items.*
    link: $.HTTP_URL
  - url: https://www.guancha.cn/mainnews-yw/list_{page}.shtml
    max_pages: 3
rewrite:
  "^http:": "https:"
  '(_s)?\.shtml.*': .shtml
article_urls: '/\d{4}_\d\d_\d\d_\d+\.shtml$'
categories:
  domestic: /politics/
  world: /internation/
  finance: /economy/
  military: /military-affairs/
  tech: /industry-science/
layouts:
  - body: ['//div[contains(@class, "all-txt")]', '//div[contains(@class, "article-txt-content")]']
    title: ['//li[contains(@class, "left-main")]/h3', //title]
    published_at: //div[@class="time fix"]/span[1]
    source: //div[@class="time fix"]/span[3]
    next_page: substring-before(substring-after(//a[@class="next"]/@onclick, "href='"), "'")
