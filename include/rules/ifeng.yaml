site: 凤凰网 (ifeng)
checked_against: saved articles of 2019 and 2020; a saved list page of 2019.
hosts: ["*.ifeng.com"]
lists:
  - url: https://news.ifeng.com/
    format: json
    embedded: allData =
    items: $.newsstream.*
    link: $.url
    title: $.title
    time: $.newsTime
  - url: https://www.ifeng.com/
rewrite:
  "^http:": "https:"
  "[?#].*": ""
article_urls: '//(?!v\.)\w+\.ifeng\.com/c/\w{11}$' # Not videos.
categories:
  finance: //finance\.
  sport: //sports\.
  entertainment: //ent\.
  tech: //tech\.
  military: //mil\.
  culture: //culture\.
  health: //health\.
layouts:
  - embedded: allData =
    body:
      - $.docData.contentData.contentList.*.data
      - //div[starts-with(@class, "index_text_")]
      - //div[starts-with(@class, "main_content-")]/div/div[starts-with(@class, "text-")]
    title: [$.docData.title, //h1]
    published_at: [$.docData.newsTime, '//meta[normalize-space(@name)="og:time"]/@content']
    source: $.docData.source
  - body: //div[@id="main_content"]
    title: //h1[@id="artical_topic"]
    published_at: //span[@class="ss01"]
