site: 百度热搜
checked_against: a stand-in only. The address and the fields follow public crawlers.
group: boards
hosts: [top.baidu.com]
board:
  url: https://top.baidu.com/board?tab=realtime
  embedded: "<!--s-data:"
  items:  # The page comes with or without `data`, and may have its list one level down.
    - $.data.cards.0.content.0.content.*
    - $.cards.0.content.0.content.*
    - $.data.cards.0.content.*
    - $.cards.0.content.*
  title: [$.word, $.title]
  skip: {$.isTop: "True"}  # A pinned entry has no rank.
