site: 封面新闻 (The Cover)
group: regional
checked_against: a public crawler of April 2026. No saved page.
hosts: [www.thecover.cn]
lists:
  - url: https://www.thecover.cn/channel_{channel}
    channels: {3686: 国际, 1: 国内, 4: 商业, 3560: 四川, 3892: 天下}
    items: a.link-to-article
categories: {domestic: 国内|四川, world: 国际, finance: 商业}
layouts:
  - body: section.article-content
    title: .main-article h1
    published_at: .props-of-title span
