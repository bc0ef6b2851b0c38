site: 环球网 (Huanqiu)
checked_against: one saved article of 2020, in the older layout. The lists and the newer layout follow public crawlers.
hosts: ["*.huanqiu.com"]
lists: # Each host's /api/channel_pc names its nodes.
  - &nodes
    url: https://world.huanqiu.com/api/list?node="/e3pmh22ph/e3pmh2398","/e3pmh22ph/e3pmh26vv","/e3pmh22ph/e3pn6efsl"&offset={page}&limit=20
    link: https://world.huanqiu.com/article/{$.aid}
    channels: [国际]
    format: json
    items: $.list.*
    title: $.title
    first_page: 0
    page_step: 20
    max_pages: 5
  - <<: *nodes
    url: https://china.huanqiu.com/api/list?node="/e3pmh1nnq/e3pmh1obd","/e3pmh1nnq/e3pn61c2g","/e3pmh1nnq/e3pn6eiep"&offset={page}&limit=20
    link: https://china.huanqiu.com/article/{$.aid}
    channels: [国内]
  - <<: *nodes
    url: https://mil.huanqiu.com/api/list?node="/e3pmh1dm8/e3pmt7hva","/e3pmh1dm8/e3pmtdr2r","/e3pmh1dm8/e3pn62l96"&offset={page}&limit=20
    link: https://mil.huanqiu.com/article/{$.aid}
    channels: [军事]
categories: {domestic: 国内, world: 国际, military: 军事}
layouts:
  - body: //textarea[@class="article-content"]
    title: //textarea[@class="article-title"]
    published_at: //textarea[@class="article-time"]
    source: //*[@class="source"]/span
  - body: //div[@class="a-con"]
    title: //h1[@class="a-title"]
    published_at: //div[@class="a-info"]/span[@class="time"]
