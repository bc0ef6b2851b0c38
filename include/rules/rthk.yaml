site: 香港電台 (RTHK)
group: hongkong
checked_against: public crawlers of 2026. No saved page.
hosts: [news.rthk.hk]
lists:
  - url: https://news.rthk.hk/rthk/ch/news-archive.htm?archive_year={day:%Y}&archive_month={day:%m}&archive_day={day:%d}&archive_cat=all
    items: span.title a # The archive goes back one year.
    title: .
rewrite:
  "^http:": "https:"
  "[?#].*": ""
article_urls: '/component/k2/\d+-\d{8}\.htm$'
layouts:
  - body: div.itemFullText
    title: .itemTitle
    published_at: div.createddate
