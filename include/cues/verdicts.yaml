# What shows whether a line is minor. It is matched against the folded headline, a line break, and the summary.
is a firm's filing:
  - '公告|披露|互动平台|招股书|聆讯|递表'
is a filing of little weight:
  - '回购|[增减]持|定增|募资|子公司|股东|董事|派息|分红|质押|中标|合同|股权|停牌|连板|异常波动'
is a broker's view:
  - '研报|目标价|评级|分析师|策略师|经济学家'
  - '^[^:]{0,6}(?:证券|建投|中金|银行|高盛|摩根|瑞银|花旗|机构)[^:]{0,4}:'
is of a market:
  - '[a港美欧日韩]股|指数|期货|板块|概念|收益率|etf|现货|净[流买卖]'
is the weather:
  - '预警|天气|降雨|气象台|气温'
is sport or a show:
  - '世界杯|小组赛|联赛|比分|球队|票房|演唱会|电影'
is a courtesy:
  - '会见|座谈|调研|交换意见|致贺|论坛|活动'
is of a great power's government:
  - '国务院|国常会|中央|央行|外交部|商务部|白宫|总统|总理|首相|联合国|欧盟|美联储|部门'
is local:
  - '^[^\n]{0,5}[省市县区][:\w]'
has casualties:
  - '\d[^\n]{0,4}(?:死|遇难|丧生|受伤|失联)'
has a vast sum:
  - '\d{3,}(?:\.\d+)?亿|万亿|\d\d(?:\.\d+)?亿美元'
has no date:
  - '^(?![\s\S]*(?:\d\s?日|今天|周[一二三四五六日]))'
reads as an essay:
  - titles: asks
  - titles: explains
  - titles: comments
  - '随笔|漫谈|杂谈|手记|札记|论坛\)|思考|感悟|之[道美思问]|哲学|故事|人生|时代的|越来越|不只是|不仅是|的背后|——'
  - '\n.*(?:我(?!国)|你|或许|也许|无疑|何尝|归根到底|说到底)'
