site: 百度热搜
checked_against: a stand-in only. The address and the fields follow public crawlers.
group: boards
hosts: [top.baidu.com]
board:
  url: https://top.baidu.com/board?tab=realtime
  embedded: "<!--s-data:"
  items: $.data.cards.0.content.*
  title: $.word
  skip: {$.isTop: "True"}  # A pinned entry has no rank.
