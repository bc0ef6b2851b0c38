# What the model of kinds looks for in a title, which is folded and in lower case. Refit it after a change.
# Python skips ahead to the first character of each pattern, so some look back for what comes before that.
names a digest:
  - titles: names a digest
  - 内参|速递|日历|每日|(?:^|[\s|丨:])一周[^年内后岁]
lists several stories:
  - ;(?<=[^;]{6};)[^;]{6}|/(?<=[^/]{8}/)[^/]{8,}/|等$
is a page's furniture:
  - 责编|图片报道|导读$|广告$|启事|声明$|^404|页面不存在|招聘|征订|更正$
sells:
  - 红包|优惠|[到入]手价|券后|秒杀|直降|领取|限时|包邮|免费领|→|大促|好价|抽奖|报名|扫码|福利
withholds its subject:
  - 这家|这几家|该公司|这个(?:品种|行业|材料|方向)|这些(?:公司|个股)
has a fund's code:
  - etf.{0,8}\(\d{6}\)|etf[^\s]{0,6}[涨跌]
reviews a session:
  - titles: reviews a session
moves a price:
  - '[涨跌]幅(?:扩大|收窄)|[涨跌][超逾近]?\d|涨跌不一|[高低]开|拉升|走[强弱高低]|[涨跌]停|站上|跌破|现?报\d'
names a market:
  - titles: names an index
  - '[a港美欧]股|创业板|两市|期货|主力合约|板块|概念|现货|收益率'
counts money flows:
  - 净(?:流[入出]|买入|卖出)|融资[净余]|[北南]向资金|主力资金|成交额|逆回购|解禁
is from a registry:
  - 注册资本|增资至|成立.{0,8}公司|出资额|工商变更|专利获
is a broker's view:
  - '^[^:]{0,4}(?:证券|期货|建投|中金|中金公司|海通)[^:]{0,4}:'
forecasts the weather:
  - 天气预报|[今明][日天]天气|天气早[报知]|空气质量预报|限行
gives a draw or a horoscope:
  - 双色球|大乐透|七星彩|排列[三五]|福彩|竞彩|开奖|运势
tells of a record:
  - 历史|首次|以来|新[高低]|纪录|熔断|暴[涨跌]
