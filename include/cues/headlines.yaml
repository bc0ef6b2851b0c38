# What a title may show. Titles are folded first, so their marks are half-width and their script is simplified.
exclaims:
  - titles: exclaims
asks:
  - titles: asks
teases:
  - titles: teases
quotes:
  - '[“「"]'
is a stub:
  - '^.{0,9}$'
is short:
  - '^.{0,14}$'
is long:
  - '^.{33,}$'
is a paragraph:
  - '^.{50,}$'
names a speaker:
  - '^.{2,10}:'
reports a speaker later:
  - '^.{11,}:'
reacts:
  - '回应|表态|发声|呼吁|敦促|谴责|批评|慰问|驳斥|祝贺'
comments:
  - titles: comments
  - titles: explains
is a side angle:
  - titles: is a side angle
  - titles: gives background
looks ahead:
  - titles: looks ahead
is still under way:
  - '推迟|延期|倒计时|前瞻|[搜抢]救中|正在|今[晚夜]|启动|抵达|开始|继续|预警'
gives an outcome:
  - '宣判|获刑|判[处刑]|被判|刑拘|被[捕查免]|逮捕|落网|处罚|被罚|问责'
  - '去世|逝世|身亡|获救|扑灭|爆炸|解体'
  - '失败|成功|夺冠|当选|通过|达成|签署|结束|闭幕|道歉|致歉|辞职|破产|收购'
announces:
  - '宣布|发布|公布|印发|推出|出台|发生|举行|启动|完成|正式|会谈|会见|抵达'
tells of a record:
  - '首次|首[个款]|新[高低]|纪录|最[大高低强]|突破|跌破'
names the head of state:
  - '习近平|国家主席'
has a figure:
  - '\d'
has a sum:
  - '\d\s?(?:[万亿%级]|美元|人)'
is a wire's sentence:
  - '(?:表示|称|说|报道|显示|透露|宣布|指出)[, ]'
is only a claim:
  - '称(?![,号])'
  - '表示|认为|警告|威胁'
is hearsay:
  - '据悉|据称|消息人士|知情人士|.媒[:称]|消息称'
denies:
  - '否认|辟谣|不实|尚未|没有'
is a market's move:
  - '[涨跌](?:[超逾近幅]|\d)'
  - '盘[前后中初]|[高低]开|收[涨跌]|走[强弱高低]|拉升|跳水'
is a platitude:
  - '持续|加快|推动|深化|加强|进一步|坚持|助力|高质量|扎实|全力'
tells of harm:
  - '死|遇难|丧生|受伤|失联|袭击|空袭|打击|起火|地震'
tells of a decision:
  - '决定|批准|获批|[加降]息|[上下]调|制裁|禁止|起诉|立案|召回|关闭|暂停|恢复|取消|实施|生效'
tells two things:
  - '^[^:]{7,}[, ;][^:]{7,}$'
