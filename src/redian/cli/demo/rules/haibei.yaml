# A board. Unlike most, it keeps an archive, in which each entry has its own time and rank.
site: 海贝热搜
checked_against: the demo site
hosts: [hot.haibei.example]
board:
  url: http://hot.haibei.example/api/top/{day}
  items: $.list.*
  title: $.word
  rank: $.rank
  time: $.at
