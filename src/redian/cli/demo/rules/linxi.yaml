# Plain HTML, with an archive of several pages a day.
site: 临汐日报
checked_against: the demo site
hosts: [www.linxi.example]
lists:
  - url: http://www.linxi.example/archive/{day}/
    items: //ol[@class="archive"]/li
    channel: em
    next_page: //a[@rel="next"]/@href
layouts:
  - body: //article/div[@class="text"]
    title: //h1
    published_at: //time
    source: //cite
    drop: //p[@class="promo"]
