site: 经济观察网 (Economic Observer)
group: finance
checked_against: a public crawler of February 2026. No saved page.
hosts: [app.eeo.com.cn, www.eeo.com.cn]
lists: # Flashes only. The uuid is the same for every reader.
  - url: https://app.eeo.com.cn/?app=article&controller=index&action=getMoreArticle&catid=3690&uuid=b048c7211db949eeb7443cd5b9b3bfe3&page={page}&pageSize=50
    format: json
    items: $.data.*
    link: $.url
    title: $.title
    time: $.published
    channel: $.catname
categories: {finance: eeo}
layouts:
  - body: [div.xx_boxsing, div#mainBody]
    title: [h1, h2.title]
