site: 证券时报 (Securities Times)
group: finance
checked_against: a public crawler of May 2026. No saved page.
hosts: [www.stcn.com]
lists:
  - url: https://www.stcn.com/article/list/yw.html
    items: ul.infinite-list li
    link: div.tt a
    title: div.tt a
    time: div.info span:last-child
article_urls: '/article/detail/\d+\.html$'
categories: {finance: stcn}
layouts:
  - body: div.detail-content
    title: div.detail-title
    published_at: div.detail-info span # The first that reads as a time, wherever it stands.
    source: div.detail-info > span:first-of-type
