# The noise that all sites share. It is removed from every body, whether a site's rule or the generic path found it.
# A copy in HOME/rules/ replaces this file.

# A block inside the body is dropped if its tag, class or id has one of these words, unless it is most of the body.
drop_names:
  [ad, ads, advert, advertisement, gg, sponsor, share, sharing, bshare, bdsharebuttonbox, social, toolbar, qrcode, ewm,
   related, relative, recommend, comment, comments, pagination, pager, breadcrumb, nav, copyright, disclaimer,
   statement, keywords, tags, player]

# A line is dropped if it starts with one of these regular expressions. Opening brackets and bullets are passed over,
# and spaces are left out before matching.
drop_lines:
  # Credits
  - '(本文|本期|值班|执行|執行|责任|責任|网站|網站|实习|實習|流程|栏目|图片|文字|新媒体)?(编辑|編輯|责编|責編|主编|主編)[:：|｜丨/／].{0,40}$'
  - '(校对|校對|审核|審核|审校|审签|监制|監製|签发|终审|复审|初审|[一二三]审|排版|美编)[:：|｜丨/／].{0,40}$'
  - '(本文|文章|稿件|资料|信息)?[来來]源[:：|｜丨/／][^。]{0,50}$'
  - '(本文)?原[标標]?[题題][:：为]'
  # Disclaimers
  - '(特别|特別|免责|免責|版权|版權|平台|郑重|法律|转载|重要)[声聲]明([:：】\]]|$)'
  - '[声聲]明[:：].{0,30}(本文|本网|本站|本平台|转载|版权|该文|内容)'
  - '(本文|本作品|本内容|本稿|该文|此文|文章|以上内容|本网|本站).{0,60}(不代表.{0,12}(观点|立场)|不构成.{0,8}建议|[得止]转载|转载.{0,6}(注明|联系|授权)|版权归|请下载)'
  - '.{0,40}(未经.{0,12}(授权|许可|允许).{0,8}[得止绝](转载|使用|复制)|如有侵权.{0,12}(删除|联系)|版[权權]所有([^。]{0,60}$|[,，]))'
  - '(?i)Notice:Thecontentabove|Copyright.{0,3}(©|@|\(c\)|\d{4})|©|.{0,60}AllRightsReserved'
  - '.{0,80}(ICP[备证備]|公网安备)'
  # Buttons, tags and page numbers
  - '(分享(到|至|本文|让更多人看到)?|打印(本[页文])?|关闭(窗口|本页)?|收藏|举报|纠错|点赞|返回顶部|广告|廣告|加载中|[展收][开起]全文|[阅查][读看](剩余|余下)?(全文|原文)|字[号体][:：]?[大中小]*)[\W\d]*$'
  - '(文章|本文)?(关键[词字]|關鍵[詞字]|标签|標籤)[:：][^。]{0,60}$'
  - '(点击|點擊|长按|扫描|扫码|扫一扫|欢迎关注|请关注|关注公众号|打开APP|下载APP).{0,16}(二维码|进入|查看|查询|阅读|下载|关注|公众号|客户端|看大图|分享)[^。]{0,30}。?$'
  - '(首页|上一页|下一页|尾页|末页|余下全文|[第共]\d+页|[\W\d]){0,60}(上一页|下一页)(首页|尾页|末页|余下全文|[第共]\d+页|[\W\d]){0,60}$'
  - '[上下]一[篇条][:：]'
  - '.{0,12}浏览器不支持'
  # What Word leaves behind when text is pasted from it
  - 'Normal0.{0,20}false|(MicrosoftInternetExplorer\d?|false|ZH-CN|EN-US|X-NONE|/\*StyleDefinitions.*)+$'

# The body ends before such a line, unless most of it is still to come.
end_lines:
  - '(相[关關]|延伸|推[荐薦]|往期|[热熱][门門点點]|更多|精彩)(精彩)?([阅閱][读讀]|新[闻聞]|[报報][道導]|文章|[链連][接結]|推[荐薦]|回顾|内容|排行榜?|资讯|稿件)([:：]|\W*$)'
  - '(猜你喜欢|为[你您]推荐|大家都在看|[网網]友[评評][论論]|(热门|最新|全部|发表)评论)[\W\d]*$'
  - '(本[网站文]|版权[与及和])?(特别|特別|免责|免責|版权|版權|平台|法律|转载|轉載)[声聲]明([:：】\]]|\W*$)|Disclaimer:'
  - '(本[网站文]|郑重)?[声聲]明[:：].{0,30}(本文|本网|本站|本平台|转载|版权|该文)|[风風][险險]提示.{0,12}(市[场場]有|投[资資]有|本文|以上)'
  - '([责責]任[编編][辑輯]|[责責][编編])[:：]'

# After such a line, one with these words is more of the notice, however long it runs.
notice_words:
  - '本(网|網|站|平台|文|号)|[转轉][载載]|侵[权權]|版[权權]|著作[权權]|[责責]任|[观觀][点點]|[仅僅]供|不[构構]成|(?i:uploaded|liab|copyright)'

# Cut out of the body's last line.
drop_phrases:
  - '返回\w{2,6}，查看更多$'
  - '[(（\[【]\s?(责任编辑|责编|编辑)[:：][^)）\]】]{0,30}[)）\]】]$'
