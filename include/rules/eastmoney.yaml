site: 东方财富 (East Money)
group: finance
checked_against: public crawlers of August 2026, and older ones for the body. No saved page.
hosts: [np-listapi.eastmoney.com, finance.eastmoney.com]
headers: {Referer: "https://finance.eastmoney.com/"}
lists:
  - url: https://np-listapi.eastmoney.com/comm/web/getNewsByColumns?client=web&biz=web_news_col&column={channel}&order=1&needInteractData=0&page_index={page}&page_size=20&req_trace=1
    format: json
    channels: {350: 财经, 351: 财经}
    items: $.data.list.*
    link: https://finance.eastmoney.com/a/{$.code}.html
    title: $.title
    time: $.showTime
categories: {finance: 财经}
layouts:
  - body: "#ContentBody"
