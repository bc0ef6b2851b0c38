site: 奥一网 (Southern Metropolis Daily)
group: regional
checked_against: a public crawler of May 2026. No saved page.
hosts: ["*.oeeee.com"]
lists:
  - url: https://www.oeeee.com/api/channel.php?m=Js4channelNews&a=newLatest&cid=170
    format: json
    items: $.data.*
    link: $.linkurl
    title: $.title
    time: $.datetime
    channel: $.channel_name
layouts:
  - body: [.post-cont, .content, .article-conten]
