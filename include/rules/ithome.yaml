site: IT之家 (ITHome)
group: tech
checked_against: public crawlers of 2024 to 2026. No saved page.
hosts: [www.ithome.com]
lists:
  - url: https://www.ithome.com/list/{day}.html
    items: ul.datel li
    link: a.t
    title: a.t
    time: i
  - url: https://www.ithome.com/rss/
    format: feed
article_urls: '\.com/\d/\d{3}/\d{3}\.htm$' # Adverts lead to other hosts.
categories: {tech: ithome}
layouts:
  - body: "#paragraph"
    published_at: "#pubtime_baidu"
