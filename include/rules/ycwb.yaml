site: 金羊网 (Yangcheng Evening News)
group: regional
checked_against: a public crawler of May 2026. No saved page.
hosts: ["*.ycwb.com"]
lists:
  - url: https://6api.ycwb.com/app_if/jy/getArticles?nodeid=1&pagesize=15
    format: json
    items: $.artiles.* # So the site spells it.
    link: $.PUBURL
    title: $.TITLE
    time: $.PUBTIME
    channel: $.NODENAME
layouts:
  - body: .main_article
