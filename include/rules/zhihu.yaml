site: 知乎热榜
checked_against: a stand-in only. The address and the fields follow public crawlers.
group: boards
hosts: [www.zhihu.com]
board:
  url: https://www.zhihu.com/api/v3/feed/topstory/hot-list-web?limit=20&desktop=true
  items: $.data.*
  title: $.target.title_area.text
