site: 澎湃热榜
checked_against: a stand-in only. The address and the fields follow public crawlers.
group: boards
hosts: [cache.thepaper.cn]
board:
  url: https://cache.thepaper.cn/contentapi/wwwIndex/rightSidebar
  items: $.data.hotNews.*
  title: $.name
