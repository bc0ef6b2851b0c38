site: 中央社 (CNA)
group: taiwan
checked_against: a public crawler of February and May 2026. No saved page.
hosts: [www.cna.com.tw]
lists:
  - url: https://www.cna.com.tw/cna2018api/api/WNewsList
    post: {action: "0", category: aall, pagesize: 20, pageidx: "{page}"}
    format: json
    items: $.ResultData.Items.*
    link: $.PageUrl
    title: $.HeadLine
    time: $.CreateTime
    max_pages: 20
article_urls: '/news/\w+/\d{12}\.aspx$'
layouts:
  - body: (//div[contains(concat(" ", @class, " "), " paragraph ")])[1]
    drop: .dictionary-box, .moreArticle, .SubscriptionInner, .gmailNews
