# A sitemap for each day. Article pages are empty until their JavaScript has run, so this source needs Chrome.
site: 飞鸢快讯
checked_against: the demo site
hosts: [m.feiyuan.example]
lists:
  - url: http://m.feiyuan.example/sitemap/{day}.xml
    format: sitemap
render:
  wait_for: //div[@id="app"]/section
layouts:
  - body: //div[@id="app"]/section
    title: //h2
    published_at: //span[@class="when"]
    source: //span[@class="by"]
