site: 澎湃新闻 (The Paper)
checked_against: saved articles of 2019 and 2020, in the older layout. The list and the newer layout follow public crawlers.
hosts: ["*.thepaper.cn"]
headers: {Referer: "https://www.thepaper.cn/"}
lists:
  - url: https://api.thepaper.cn/contentapi/nodeCont/getByChannelId
    post: {channelId: "{channel}", pageSize: 20, pageNum: "{page}", startTime: "{cursor}"}
    format: json
    channels: {122908: 国际, 25951: 财经, 119908: 科技, 25950: 时事}
    items: $.data.list.*
    link: https://www.thepaper.cn/newsDetail_forward_{$.contId}
    title: $.name
    time: $.pubTimeLong
    cursor: $.data.startTime
rewrite:
  '^https?://m\.thepaper\.cn/(detail/|newsDetail_forward_)': https://www.thepaper.cn/newsDetail_forward_
categories: {domestic: 时事, world: 国际, finance: 财经, tech: 科技}
layouts:
  - embedded: id="__NEXT_DATA__"
    body: $.props.pageProps.detailData.contentDetail.content
    title: $.props.pageProps.detailData.contentDetail.name
    published_at:
      - $.props.pageProps.detailData.contentDetail.publishTime
      - $.props.pageProps.detailData.contentDetail.pubTime
    author: $.props.pageProps.detailData.contentDetail.author
  - body: //div[@class="news_txt"]
    title: //h1[@class="news_title"]
    published_at: //div[@class="news_about"]/p[2]
    source: //div[@class="news_about"]/p[2]/span
    author: //div[@class="news_about"]/p[1]
    drop: //div[@class="hide_word"]
