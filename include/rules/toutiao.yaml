site: 头条热榜
checked_against: a stand-in only. The address and the fields follow public crawlers.
group: boards
hosts: [www.toutiao.com]
board:
  url: https://www.toutiao.com/hot-event/hot-board/?origin=toutiao_pc
  items: $.data.*
  title: $.Title
