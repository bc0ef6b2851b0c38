site: 微博热搜
checked_against: a stand-in only. The address and the fields follow public crawlers.
group: boards
hosts: [weibo.com]
headers: {Referer: "https://weibo.com/"}
board:
  url: https://weibo.com/ajax/side/hotSearch
  items: $.data.realtime.*
  title: $.word
  skip: {$.is_ad: "^(1|True)$"}
