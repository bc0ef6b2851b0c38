site: 人民网 (People's Daily)
checked_against: saved articles of 2019 and 2024. The lists follow public crawlers.
hosts: ["*.people.com.cn"]
# www.people.com.cn asks for 120 s between requests, so it gets two lists. Its feeds stopped in June 2025.
lists:
  - url: http://www.people.com.cn/GB/59476/review/{day:%Y%m%d}.html # The day's top news.
  - url: http://www.people.com.cn/GB/59476/index.html
    items: //td[@class="p6"]//li
rewrite:
  "^https:": "http:"
  "[?#].*": ""
article_urls: '/n[12]/\d{4}/\d{4}/c\d+-\d+\.html$'
categories:
  domestic: //(politics|cpc)\.
  world: //world\.
  finance: //finance\.
  society: //(society|legal)\.
  military: //military\.
  sport: //sports\.
  entertainment: //ent\.
  culture: //culture\.
  health: //health\.
layouts:
  - body: //div[contains(@class, "rm_txt_con")]
    title: //div[contains(@class, "col-1")]/h1
    published_at: //div[contains(@class, "col-1-1")]
    source: //meta[@name="source"]/@content
    drop: &credits
      - //div[contains(@class, "edit") or contains(@class, "tjewm") or contains(@class, "zdfy")]
      - //p[@class="paper_num"]
  - body: ['//div[@id="rwb_zw"]', '//div[@class="artDet"]']
    title: ['//div[contains(@class, "text_title")]/h1', '//div[@class="title"]/h2']
    published_at: ['//div[@class="box01"]/div[@class="fl"]', '//div[@class="artOri"]']
    source: //meta[@name="source"]/@content
    drop: *credits
