# An invented stand-in for each bundled source, in its site's structure.
# @name@ is filled in by the test. `lists` maps an address, or the start of one, to its answer.
cctv:
  lists:
    news.cctv.com/2019/07/gaiban/cmsdatainterface/page/world_1.jsonp: >-
      world({"data": {"total": 500, "list": [
      {"title": "@title@", "focus_date": "@time@:00", "url": "http://news.cctv.com/2026/06/01/ARTIqinglan0001260601.shtml"},
      {"title": "视频", "url": "https://tv.cctv.com/2026/06/01/VIDEqinglan0002260601.shtml"}]}})
  url: https://news.cctv.com/2026/06/01/ARTIqinglan0001260601.shtml
  page: <div class="title_area"><h1>@title@</h1><div class="info">@chinese_time@</div></div><div id="content_area">@body@</div>
  category: world

chinanews:
  lists:
    www.chinanews.com.cn/scroll-news/: >-
      <ul><li><div class="dd_lm">[<a href="/finance/">财经</a>]</div>
      <div class="dd_bt"><a href="/cj/2026/06-01/1000001.shtml">@title@</a></div><div class="dd_time">@short_time@</div></li>
      <li><div class="dd_lm">[图片]</div><div class="dd_bt"><a href="/tp/hd2011/2026/06-01/1000002.shtml">图</a></div></li></ul>
  url: https://www.chinanews.com.cn/cj/2026/06-01/1000001.shtml
  page: >-
    <div id="cont_1_1_2"><h1>@title@</h1><div class="left-t">@chinese_time@ 来源：<a class="source">@credit@</a></div>
    <div class="left_zw">@body@<table class="adInContent"><tr><td>@noise@</td></tr></table></div></div>
  category: finance

guancha:
  lists:
    www.guancha.cn/api/gundong.htm: '{"items": [{"HTTP_URL": "https://www.guancha.cn/economy/2026_06_01_100001_s.shtml"}]}'
    www.guancha.cn/mainnews-yw/list_1.shtml: <h4><a href="/economy/2026_06_01_100001.shtml?s=yw">@title@</a></h4>
    www.guancha.cn/economy/2026_06_01_100001_2.shtml: >-
      <li class="left left-main"><h3>@title@</h3><div class="content all-txt">@rest@</div></li>
  url: https://www.guancha.cn/economy/2026_06_01_100001.shtml
  page: >-
    <li class="left left-main"><h3>@title@</h3>
    <div class="time fix"><span>@time@:00</span><span>字号</span><span>来源：@credit@</span></div>
    <div class="content all-txt">@lead@</div>
    <a class="next" onclick="javascript:location.href='/economy/2026_06_01_100001_2.shtml';">下一页</a></li>
  category: finance

huanqiu:
  lists:
    mil.huanqiu.com/api/list?node=%22/: '{"list": [{"aid": "4Qinglan001", "title": "@title@"}, {}]}'
  lists_without_it: 2 # The other hosts' lists, which have the same form.
  url: https://mil.huanqiu.com/article/4Qinglan001
  page: >-
    <article><textarea class="article-title">@title@</textarea><textarea class="article-time">@epoch@000</textarea>
    <textarea class="article-content"><article><section>@body@</section></article></textarea></article>
    <span class="source">来源：<span>@credit@</span></span>
  category: military

ifeng:
  lists:
    news.ifeng.com/: >-
      <script>var allData = {"newsstream": [{"url": "https://tech.ifeng.com/c/8Qinglan001", "newsTime": "@time@:00"},
      {"url": "https://v.ifeng.com/c/8Qinglan002"}]};</script>
    www.ifeng.com/: <a href="//tech.ifeng.com/c/8Qinglan001?from=home">@title@</a>
  url: https://tech.ifeng.com/c/8Qinglan001
  page: >-
    <div id="root"></div><script>var allData = {"docData": {"title": "@title@", "newsTime": "@time@:00",
    "source": "@credit@", "contentData": {"contentList": [{"type": "video", "data": {"title": "@noise@"}},
    {"type": "text", "data": "@lead@"}, {"type": "text", "data": "@rest@"}]}}};</script>
  category: tech

netease:
  encoding: gbk
  lists:
    news.163.com/special/0001220O/news_json.js: >-
      var data={"category": [{"n": "国内"}], "news": [[], [{"t": "@title@", "p": "@time@:00",
      "l": "http://dy.163.com/v2/article/detail/QINGLAN000000001.html"}]]};
    news.163.com/special/cm_yaowen20200213/: >-
      data_callback([{"title": "图集", "docurl": "https://news.163.com/photoview/00AO0001/1.html"}])
    news.163.com/special/cm_yaowen20200213_02/: >-
      data_callback([{"title": "@title@", "docurl": "https://www.163.com/dy/article/QINGLAN000000001.html?clickfrom=w"}])
    news.163.com/domestic/: <a href="https://www.163.com/dy/article/QINGLAN000000001.html">@title@</a>
  url: https://www.163.com/dy/article/QINGLAN000000001.html
  page: >-
    <h1 class="post_title">@title@</h1><div class="post_info">@time@:00 来源: <a>@credit@</a> <a>举报</a></div>
    <div class="post_body"><p class="otitle">@noise@</p>@body@</div>
  category: domestic

people:
  encoding: gbk
  lists:
    www.people.com.cn/GB/59476/review/: <a href="http://health.people.com.cn/n1/2026/0601/c1001-10000001.html">@title@</a>
    www.people.com.cn/GB/59476/index.html: >-
      <table><tr><td class="p6"><li><a href="https://health.people.com.cn/n1/2026/0601/c1001-10000001.html">@title@</a></li></td></tr></table>
    www.people.com.cn/rss/society.xml: >-
      <?xml version="1.0" encoding="GB2312"?><rss version="2.0"><channel><item><title>@title@</title>
      <link>http://health.people.com.cn/n1/2026/0601/c1001-10000001.html</link></item></channel></rss>
  url: http://health.people.com.cn/n1/2026/0601/c1001-10000001.html
  page: >-
    <meta name="source" content="来源：@credit@"><h1></h1><div class="col col-1 fl"><h1>@title@</h1>
    <div class="col-1-1 fl">@chinese_time@ | 来源：<a>@credit@</a></div>
    <div class="rm_txt_con cf">@body@<p class="paper_num">@noise@</p></div></div>
  category: health

sina:
  lists:
    feed.mix.sina.com.cn/api/roll/get?pageid=153&lid=2509&num=50&page=1: &roll >-
      {"result": {"data": [{"url": "https://sports.sina.com.cn/china/2026-06-01/doc-qinglan0000001.shtml?cre=roll",
      "title": "@title@", "ctime": "@epoch@"}, {"url": "https://video.sina.com.cn/p/2026-06-01/detail-qinglan2.d.html"}]}}
    feed.mix.sina.com.cn/api/roll/get?pageid=153&lid=2509&etime=@day_start@&: *roll
  url: https://sports.sina.com.cn/china/2026-06-01/doc-qinglan0000001.shtml
  page: >-
    <h1>体育频道</h1><h1 class="main-title">@title@</h1>
    <div class="date-source"><span class="date">@chinese_time@</span><a class="source">@credit@</a></div>
    <div id="artibody">@body@<div class="wap_special">@noise@</div></div>
  category: sport

sohu:
  lists:
    news.sohu.com/: <a href="//www.sohu.com/a/100000001_100001?spm=a&scm=b">@title@</a><a href="/subject/1">专题</a>
    www.sohu.com/: <a href="/a/100000001_100001?edtsign=c">@title@</a>
    m.sohu.com/limit: <a href="//m.sohu.com/a/100000001_100001/">@title@</a>
  url: https://www.sohu.com/a/100000001_100001
  page: >-
    <meta name="mediaid" content="@credit@"><div class="text-title"><h1>@title@</h1></div><span id="news-time">@time@</span>
    <article id="mp-editor">@body@<a id="backsohucom">@noise@</a></article>

tencent:
  lists:
    i.news.qq.com/web_feed/getPCList: >-
      {"data": [{"id": "20260601V00001", "articletype": "4"},
      {"id": "HOT1", "sub_item": [{"id": "20260601A0000100", "title": "@title@", "publish_time": "@time@:00"}]}]}
    r.inews.qq.com/gw/event/hot_ranking_list: '{"idlist": [{"newslist": [{"id": "20260601A0000100", "timestamp": @epoch@}]}]}'
  url: https://news.qq.com/rain/a/20260601A0000100
  page: >-
    <h1>打开应用</h1><script>window.DATA = {"title": "@title@", "pubtime": "@time@:00", "media": "@credit@",
    "originContent": {"text": "<div class='rich_media_content'>@body@</div>"}};</script>
  category: world

thepaper:
  lists:
    api.thepaper.cn/contentapi/nodeCont/getByChannelId: >-
      {"data": {"hasNext": true, "startTime": @epoch@000, "list": [{"contId": "10000001", "name": "@title@", "pubTimeLong": @epoch@000}]}}
  url: https://www.thepaper.cn/newsDetail_forward_10000001
  page: >-
    <script id="__NEXT_DATA__" type="application/json">{"props": {"pageProps": {"detailData": {"contentDetail":
    {"name": "@title@", "pubTime": "@time@", "content": "@body@"}}}}}</script>
  category: world

xinhua:
  lists:
    www.news.cn/politics/ds_: >-
      {"datasource": [{"title": "<a href='#'>@title@</a>", "publishTime": "@time@:00",
      "publishUrl": "/politics/20260601/0123456789abcdef0123456789abcdef/c.html"}]}
  url: https://www.news.cn/politics/20260601/0123456789abcdef0123456789abcdef/c.html
  page: >-
    <div class="head-line clearfix"><h1><span class="title">@title@</span><span class="btn-audio"></span></h1></div>
    <div class="source">来源：@credit@</div><div class="mheader domMobile"><div class="info">@time@:00</div></div>
    <div id="detail"><span id="detailContent">@body@</span><div id="articleEdit">@noise@</div></div>
  category: domestic
