# An invented stand-in for each bundled source, in its site's structure.
# @name@ is filled in by the test. `lists` maps an address, or the start of one, to its answer.
# `url` is the article's address for readers, and `served_at` the one that is fetched, if that is another.
cctv:
  lists:
    news.cctv.com/2019/07/gaiban/cmsdatainterface/page/world_1.jsonp: >-
      world({"data": {"total": 500, "list": [
      {"title": "@title@", "focus_date": "@time@:00", "url": "http://news.cctv.com/2026/06/01/ARTIqinglan0001260601.shtml"},
      {"title": "视频", "url": "https://tv.cctv.com/2026/06/01/VIDEqinglan0002260601.shtml"}]}})
  url: https://news.cctv.com/2026/06/01/ARTIqinglan0001260601.shtml
  page: >-
    <div class="title_area"><h1>@title@</h1><div class="info">@chinese_time@</div></div><div id="content_area"></div>
    <script>var contentdate  = '<p class=\'video\'>[!--begin:htmlVideoCode--]0123abcd,0,1,16:9,newPlayer[!--end:htmlVideoCode--]<\/p>@body@';</script>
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
    www.people.com.cn/robots.txt: "User-agent: *\nCrawl-delay: @long_delay@"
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
    news.sohu.com/: <a href="//m.sohu.com/a/100000001_100001?spm=a&scm=b">@title@</a><a href="/subject/1">专题</a>
    m.sohu.com/limit: <a href="//m.sohu.com/a/100000001_100001/">@title@</a>
    www.sohu.com/robots.txt: "User-agent: *\nDisallow: /"
  url: https://m.sohu.com/a/100000001_100001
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
      "publishUrl": "", "linkUrls": [{"linkTitle": "专题", "linkUrl": "/zt/1/index.html"},
      {"linkTitle": "@title@", "linkUrl": "/politics/20260601/0123456789abcdef0123456789abcdef/c.html"}]}]}
  url: https://www.news.cn/politics/20260601/0123456789abcdef0123456789abcdef/c.html
  page: >-
    <div class="head-line clearfix"><h1><span class="title">@title@</span><span class="btn-audio"></span></h1></div>
    <div class="source">来源：@credit@</div><div class="mheader domMobile"><div class="info">@time@:00</div></div>
    <div id="detail"><span id="detailContent">@body@</span><div id="articleEdit">@noise@</div></div>
  category: domestic

caijing:
  lists:
    roll.caijing.com.cn/ajax_lists.php: '[{"url": "http://economy.caijing.com.cn/20260601/1000001.shtml", "title": "@title@", "published": "@short_time@"}]'
  url: https://economy.caijing.com.cn/20260601/1000001.shtml
  page: <h2 id="cont_title">@title@</h2><span id="pubtime_baidu">@time@:00</span><div id="the_content">@body@</div>
  category: finance

cankaoxiaoxi:
  lists:
    china.cankaoxiaoxi.com/json/channel/gj/list.json: >-
      {"list": [{"data": {"url": "https://reader.test/pages/2026/06/01/qinglan1.html", "title": "@title@", "publishTime": "@time@:00"}},
      {"data": {"url": "https://reader.test/pages/2026/06/01/qinglan2.html", "moVideoPath": "2.mp4"}}]}
  url: https://reader.test/pages/2026/06/01/qinglan1.html
  served_at: china.cankaoxiaoxi.com/json/content/2026/06/01/qinglan1.detailjson
  page: '{"txt": "@body@", "publishTime": "@time@:00"}'
  category: world

chinadaily:
  lists:
    world.chinadaily.com.cn/5bd55927a3101a87ca8ff618: >-
      <div class="busBox3"><h3><a href="//cn.chinadaily.com.cn/a/202606/01/WS0123456789abcdef01234567.html">@title@</a></h3><p><b>@time@</b></p></div>
  url: https://cn.chinadaily.com.cn/a/202606/01/WS0123456789abcdef01234567.html
  page: >-
    <h1 class="dabiaoti">@title@</h1><div class="fenx"><div class="xinf-le">来源：@credit@</div><div class="xinf-le">@time@</div></div>
    <div id="Content">@body@</div>
  category: world

cna:
  lists:
    www.cna.com.tw/cna2018api/api/WNewsList: >-
      {"ResultData": {"Items": [{"PageUrl": "https://www.cna.com.tw/news/aloc/202606010001.aspx", "HeadLine": "@title@", "CreateTime": "@time@"},
      {"PageUrl": "https://video.test/watch?v=1"}]}}
  url: https://www.cna.com.tw/news/aloc/202606010001.aspx
  page: <h1>@title@</h1><div class="paragraph">@body@<div class="moreArticle">@noise@</div></div><div class="paragraph appDownload">@noise@</div>

eastmoney:
  lists:
    np-listapi.eastmoney.com/comm/web/getNewsByColumns: '{"data": {"list": [{"code": "202606010001", "title": "@title@", "showTime": "@time@:00"}]}}'
  url: https://finance.eastmoney.com/a/202606010001.html
  page: <div class="title">@title@</div><div id="ContentBody">@body@</div>
  category: finance

eeo:
  lists:
    app.eeo.com.cn/?app=article: '{"data": [{"url": "https://www.eeo.com.cn/2026/0601/100001.shtml", "title": "@title@", "published": "@time@:00"}]}'
  url: https://www.eeo.com.cn/2026/0601/100001.shtml
  page: <h1>@title@</h1><span>@time@</span><div class="xx_boxsing">@body@</div>
  category: finance

gmrb:
  lists:
    epaper.gmw.cn/gmrb/html/layout/@month@/@day@/node_01.html: <a href="node_02.html">02版</a>
    epaper.gmw.cn/gmrb/html/layout/@month@/@day@/node_02.html: <a href="../../../content/@month@/@day@/content_1001.html">@title@</a>
  url: https://epaper.gmw.cn/gmrb/html/content/@month@/@day@/content_1001.html
  page: &epaper <h3>本报讯</h3><h1>@title@</h1><h2></h2><div id="ozoom"><founder-content>@body@</founder-content></div>
  has_no_hour: true

gmw:
  lists:
    news.gmw.cn/node_23708.htm: <ul class="channel-newsGroup"><li><a href="2026-06/01/content_10000001.htm">@title@</a></li></ul>
  url: https://news.gmw.cn/2026-06/01/content_10000001.htm
  page: >-
    <h1>光明网</h1><h1 class="u-title">@title@</h1><span class="m-con-source">来源：@credit@</span>
    <span class="m-con-time">@time@</span><div class="u-mainText">@body@</div>
  category: society

govcn:
  lists:
    www.gov.cn/yaowen/liebiao/YAOWENLIEBIAO.json: '[{"TITLE": "@title@", "URL": "https://www.gov.cn/yaowen/liebiao/202606/content_1000001.htm", "DOCRELPUBTIME": "@date@"}]'
  url: https://www.gov.cn/yaowen/liebiao/202606/content_1000001.htm
  page: <meta name="firstpublishedtime" content="@date@-08:05:00"><h1>@title@</h1><div id="UCAP-CONTENT">@body@</div>
  category: domestic

ithome:
  lists:
    www.ithome.com/list/@date@.html: >-
      <ul class="datel"><li><a class="c" href="/tag/1">[手机]</a><a class="t" href="https://www.ithome.com/0/100/001.htm">@title@</a><i>@time@:00</i></li>
      <li><a class="t" href="https://lapin.ithome.com/html/digi/1.htm">广告</a></li></ul>
    www.ithome.com/rss/: <rss version="2.0"><channel><item><link>https://www.ithome.com/0/100/001.htm</link></item></channel></rss>
  url: https://www.ithome.com/0/100/001.htm
  page: <h1>@title@</h1><span id="pubtime_baidu">@time@:00</span><div id="paragraph">@body@</div>
  category: tech

jfdaily:
  lists:
    www.jfdaily.com/staticsg/data/web/home/topnewslist.json: >-
      {"data": [{"id": 100001, "title": "@title@", "publishtime": @epoch@000, "newstype": "0"}, {"id": 100002, "newstype": "1"}]}
  url: https://www.jfdaily.com/news/detail?id=100001
  served_at: www.jfdaily.com/news/getNewsDetail?id=100001
  page: '{"object": {"title": "@title@", "detail": "@body@", "publishtime": @epoch@000}}'

jiemian:
  lists:
    www.jiemian.com/lists/4.html: <div id="lists"><a href="/article/10000001.html">@title@</a></div><a href="/lists/2.html">商业</a>
    papi.jiemian.com/page/api/kuaixun/getlistmore: '{"result": {"list": [{"id": "10000001", "title": "@title@", "publishtime": "@epoch@"}]}}'
  url: https://www.jiemian.com/article/10000001.html
  page: >-
    <div class="article-header"><h1>@title@</h1></div><div class="article-info"><span data-article-publish-time="@epoch@"></span></div>
    <div class="article-content">@body@<p class="report-view">@noise@</p></div>

jjrb:
  lists:
    paper.ce.cn/pc/layout/@month@/@day@/node_01.html: <map><area href="../../../content/@month@/@day@/content_1001.html"></map>
  url: http://paper.ce.cn/pc/content/@month@/@day@/content_1001.html
  page: *epaper
  has_no_hour: true

oeeee:
  lists:
    www.oeeee.com/api/channel.php: '{"data": [{"linkurl": "https://www.oeeee.com/html/202606/01/100001.html", "title": "@title@", "datetime": "@time@:00"}]}'
  url: https://www.oeeee.com/html/202606/01/100001.html
  page: <h1>@title@</h1><div class="post-cont">@body@</div>

pts:
  lists:
    news.pts.org.tw/dailynews: <h2><a href="https://news.pts.org.tw/article/100001">@title@</a></h2><h2><a href="/category/1">政治</a></h2>
  url: https://news.pts.org.tw/article/100001
  page: <h1>@title@</h1><div class="article-time"><time>@time@</time><time>2020-01-01 00:00</time></div><div class="post-article">@body@</div>

rthk:
  lists:
    news.rthk.hk/rthk/ch/news-archive.htm?archive_year=: >-
      <span class="title"><a href="/rthk/ch/component/k2/1000001-20260601.htm?archive_date=1">@title@</a></span>
  url: https://news.rthk.hk/rthk/ch/component/k2/1000001-20260601.htm
  page: <h2 class="itemTitle">@title@</h2><div class="createddate">@date@ HKT 08:05</div><div class="itemFullText">@bare_body@</div>

stcn:
  lists:
    www.stcn.com/article/list/yw.html: >-
      <ul class="list infinite-list"><li><div class="tt"><a href="/article/detail/1000001.html">@title@</a></div>
      <div class="info"><span>证券时报网</span><span>@short_time@</span></div></li></ul>
  url: https://www.stcn.com/article/detail/1000001.html
  page: >-
    <div class="detail-title">@title@</div><div class="detail-info"><span>来源：@credit@</span><span>@time@</span><span>字号</span></div>
    <div class="detail-content">@body@</div>
  category: finance

stheadline:
  lists:
    www.stheadline.com/realtimenews: <div class="news-block"><div class="news-detail"><a href="/society/1000001/qinglan"><div class="title">@title@</div></a></div></div>
  url: https://www.stheadline.com/society/1000001/qinglan
  page: <meta property="article:published_time" content="@date@T08:05:00+08:00"><h1>@title@</h1><div class="content-body">@body@</div>

thecover:
  lists:
    www.thecover.cn/channel_3686: <a class="link-to-article" href="/news/qinglan1">@title@</a><a class="link-to-article" href="https://ad.test/1">广告</a>
  url: https://www.thecover.cn/news/qinglan1
  page: >-
    <div class="main-article"><h1>@title@</h1><div class="props-of-title"><span>封面新闻</span><span>@time@</span></div>
    <section class="article-content">@body@</section></div>
  category: world

udn:
  lists:
    udn.com/api/more?page=1&channelId=1&cate_id=6: '{"lists": [{"titleLink": "/news/story/7238/1000001?from=breaknews", "title": "@title@", "time": {"date": "@time@"}}]}'
    udn.com/news/story/7238/1000001: <script language=javascript>window.location.href="https://vip.udn.com/vip/story/1/1000001";</script>
  url: https://udn.com/news/story/7238/1000001
  served_at: vip.udn.com/vip/story/1/1000001
  page: <h1>@title@</h1><section class="article-content__editor">@body@</section>
  category: finance

wallstreetcn:
  lists:
    api-one.wallstcn.com/apiv1/content/information-flow: >-
      {"data": {"items": [{"resource_type": "article", "resource": {"uri": "https://wallstreetcn.com/articles/1000001", "display_time": @epoch@}},
      {"resource_type": "ad", "resource": {"uri": "https://wallstreetcn.com/articles/1000002"}}]}}
  url: https://wallstreetcn.com/articles/1000001
  served_at: api-one.wallstcn.com/apiv1/content/articles/1000001?extract=0
  page: '{"code": 20000, "data": {"title": "@title@", "content": "@lead@", "content_more": "@rest@", "source_name": "@credit@"}}'
  category: finance

ycwb:
  lists:
    6api.ycwb.com/app_if/jy/getArticles: '{"artiles": [{"PUBURL": "https://news.ycwb.com/2026-06/01/content_10000001.htm", "TITLE": "@title@", "PUBTIME": "@time@:00"}]}'
  url: https://news.ycwb.com/2026-06/01/content_10000001.htm
  page: <h1>@title@</h1><div class="main_article">@body@</div>

yicai:
  lists:
    www.yicai.com/api/ajax/getlatest: >-
      [{"url": "/news/100000001.html", "NewsTitle": "@title@", "CreateDate": "@date@T08:05:00", "AppID": 1},
      {"url": "/news/100000002.html", "AppID": 0}]
  url: https://www.yicai.com/news/100000001.html
  page: <h1>@title@</h1><div id="multi-text">@body@</div>
  category: finance

zaobao:
  lists:
    www.zaobao.com/realtime/world: <div data-testid="article-list"><a class="article-link" href="/news/world/story20260601-1000001">@title@</a></div>
  url: https://www.zaobao.com/news/world/story20260601-1000001
  page: >-
    <script type="application/ld+json">{"headline": "@title@", "datePublished": "@date@T08:05:00+08:00"}</script><h1>@title@</h1>
    <div class="article-body">@body@<astro-island>@noise@</astro-island>
    <p class="bff-recommend-article">@noise@</p><p class="read-on-app-cover">@noise@</p></div>
  category: world

zqb:
  lists:
    zqb.cyol.com/pc/layout/@month@/@day@/node_01.html: <ul class="news-list"><li><a href="../../../content/@month@/@day@/content_1001.html">@title@</a></li></ul>
  url: https://zqb.cyol.com/pc/content/@month@/@day@/content_1001.html
  page: *epaper
  has_no_hour: true
