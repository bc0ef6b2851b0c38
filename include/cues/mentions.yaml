# What gives away how an article stands to a watchlist's subject. The texts are folded, and § stands for the subject.

# These end just before a name that only says where the article or a picture came from.
credits what follows:
  - (?:本文|本稿|文章)[^。,\n]{0,6}?(?:来自|来源于?|转自|转载自|首发于|出自)(?:微信)?(?:公众号|官方账号)?[:“"「【@ ]*
  - (?:^|[\s(【。|丨/]|图片|图像|资料|视频)(?:来源|图源|出品|作者|编辑|撰文|公众号|文|图) ?[:|丨/] ?[^。,\s)】]{0,8}
credits what goes before:
  - (?:科技|财经|新闻|体育|娱乐|汽车|数码|网)?(?:讯(?=[\s,:(\d])|供图|出品(?=\s|$))
  - \w{0,4}? ?\d+ ?月 ?\d+ ?日 ?(?:电|讯|消息)(?=[\s,:(])

# It turns round the leaning word that comes next in its clause.
negates:
  - (?<!从)未(?![来成经按依尽]|及时|如实|履行)|从未|没有|没(?![了收])|[并绝]非|否认|(?<!不)排除|免于
  - 无(?![人线锡限故数缘证视理法奈])
  - 不(?![少断仅但过管论同良法当明实足到满惜止得正合及顾能知排解服])

# It turns round only a good word. What cannot be stopped is still bad.
rules out:
  - 难以|无法|不能

ends the name of a firm:
  - 集团|股份|科技|汽车|银行|证券|电子|电器|电气|医药|药业|制药|生物|能源|航空|地产|控股|食品|乳业|茶饮|物流|快递|保险|资本|智能|通信|材料|公司

# After a name that is also an ordinary word, these show that the firm is meant.
follows only a firm:
  - ' ?[A-Za-z]|回应|宣布|官宣|公告|发布|推出|董事长|总裁|高管|股价|市值|盘中|成交额|[涨跌][超逾近停]'

speaks of business:
  - 销量|销售|利润|净利|盈利|毛利|营收|收入|业绩|份额|交付|出货|产量|订单

speaks of shares:
  - 股价|市值|盘[前中后初]|[收开]盘|[港美A]股|[恒沪纳道]指|指数|板块|股[普集全走]|[涨跌]停|目标价|[高低]开
