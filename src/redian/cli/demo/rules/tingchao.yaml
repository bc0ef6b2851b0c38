# The list is JSON, and so is the article, inside a script of its page.
site: 听潮财经
checked_against: the demo site
hosts: [www.tingchao.example]
lists:
  - url: http://www.tingchao.example/api/roll/{day:%Y%m%d}
    format: json
    items: $.data.*
    link: http://www.tingchao.example/a/{$.id}
    time: $.ts
    channel: $.column
layouts:
  - embedded: window.STATE =
    body: $.post.html
    title: $.post.title
    published_at: $.post.ts
    source: $.post.origin
