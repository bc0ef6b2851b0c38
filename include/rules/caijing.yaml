site: 财经网 (Caijing)
group: finance
checked_against: saved articles of 2024. The list follows a public crawler of November 2025.
hosts: ["*.caijing.com.cn"]
lists:
  - url: https://roll.caijing.com.cn/ajax_lists.php?modelid=0
    format: json
    items: $.*
    link: $.url
    title: $.title
    time: $.published
    channel: $.cat
rewrite:
  "^http:": "https:"
article_urls: '/\d{8}/\d+\.shtml$'
categories: {tech: //tech\., finance: caijing}
layouts:
  - body: "#the_content"
    title: h2#cont_title
    published_at: "#pubtime_baidu"
