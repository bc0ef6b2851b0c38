# What a title's wording says of its report. Titles are folded first, so marks are half-width and characters simplified.
names a digest:
  - '[早晚午]报(?![告道警名])|[周日]报[\s|丨:]'
  - 早知道|早餐|早参|新闻早|\d点见|昨夜今晨
  - 要闻|新闻(?:精选|来了|联播|简报|8点)|一览|速览|汇总|盘点|大事提醒
  - 一周(?:大事|回顾|前瞻|展望|热点|综述|观察)
reviews a session:
  - '[收午早晚]评|[开收午夜早]盘|盘[前初中后]|休盘|收[涨跌报]|复盘|龙虎榜|中间价'
names an index:
  - 指数|[恒沪纳道股]指
names many subjects:
  - titles: names a digest
  - titles: reviews a session
  - titles: names an index
  - 氪|精选

asks:
  - \?|为何|为什么|如何|怎么|怎样|哪些|是否|能否|几何|发问|追问|^[三四五六七八九十]问
explains:
  - 意味着|一文|[看读]懂|问答|科普|解[读析密码]|[揭探]秘|起底|梳理|复盘
comments:
  - '[时快锐社短热网]评|评论[:|丨员]|分析|观察[:|丨]|启示|警示|反思'
  - (?:专家|学者|律师|教授|议员|研究员|[^:]{1,3}媒评)[^,:]{0,4}:|专家[称解]
gives background:
  - 背后|往事|过往|内幕|真相|细节|其人|简历|曾[因被经出任]|(?:个多?月|多年|\d年)前
is a side angle:
  - '[专探走]访|实探|直击|亲历|目击|幸存者|讲述|回忆|自述|^对话|手记|特写'
  - 网友|网民|粉丝|[家亲]属|(?:市民|居民|民众|村民|游客|邻居)[:称]|热议|议论|热搜|泪[目奔]|感动|暖心|组图|图集|画面
is a rumour:
  - 网传|传闻|爆料|被扒|疑似
teases:
  - \.\.\.|→|这些
tells of no development:
  - titles: asks
  - titles: explains
  - titles: comments
  - titles: gives background
  - titles: is a side angle
  - titles: is a rumour
  - titles: teases
  - titles: names a digest

tells of a deed:
  - (?:发生|爆发|突发|宣布|决定|[发公]布|通报|证实|批准|通过|签署|达成|启动|成立|设立|开[通幕庭工]|通车|闭幕|结束|完成|恢复|暂停)(?!后)
  - (?:取消|关闭|撤[离出侨销]|启程|抵达|降落|会[见谈]|举行|立案|调查结果|督办|起诉|出庭|受审|认罪|宣判|获刑|判[处刑]|被[判捕查免罚])(?!后)
  - (?:刑拘|逮捕|落网|处罚|问责|[免辞]职|道歉|去世|获救|扑灭|破[产裂]|收购|接管|停火|[建断复]交|制裁|发射|当选|夺冠)(?!后)
reports words:
  - 呼吁|敦促|欢迎|感谢|担忧|发推|发文|表示|回应|发声|表态|警告|提醒|[痛驳怒]斥|炮轰|喊话|放话|谴责|[^名简]称|[^小传]说
names a speaker:
  - '^(?:(?![发公宣]布|通报)[^:])*:'
looks ahead:
  - (?<![大上中少名老小主])将(?![军领士])|或[将于]|可能|拟|有望|考虑|预计|准备|在即|明[日天晨]
exclaims:
  - '!'
has a column's label:
  - '[|丨【#]'
is a stub or a paragraph:
  - ^.{0,9}$|^.{38,}$
