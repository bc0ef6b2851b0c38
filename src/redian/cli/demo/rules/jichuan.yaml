# An old site: GBK, laid out in tables, with line breaks for paragraphs.
site: 霁川晚报
checked_against: the demo site
hosts: [news.jichuan.example]
lists:
  - url: http://news.jichuan.example/gb/{day:%Y%m%d}/index.htm
    items: //table[@id="list"]//tr
    channel: td[1]
layouts:
  - body: //td[@id="zoom"]
    title: //td[@class="biaoti"]
    published_at: //font[@class="riqi"]
    source: //font[@class="laiyuan"]
