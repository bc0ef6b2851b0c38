# Answers 403 to a visitor without the cookie that its front page sets.
site: 望屿在线
checked_against: the demo site
hosts: [www.wangyu.example]
visit_first: http://www.wangyu.example/
lists:
  - url: http://www.wangyu.example/day/{day:%Y/%m/%d}
    items: //div[@class="card"]
    channel: "@data-channel"
layouts:
  - body: //div[@id="content"]
    title: //h1
    published_at: //p[@class="info"]/span[1]
    source: //p[@class="info"]/span[2]
    drop: //div[@class="share"]
