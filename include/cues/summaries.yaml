# What a sentence of a summary may show.
gives a date:
  - '\d\s?日|当地时间|周[一二三四五六日]|今[天日]'
opens with a date:
  - '^[^，,]{0,8}\d\s?日'
gives a sum:
  - '\d\s?(?:[万亿%％级]|美元|元|人|个)'
reports an act:
  - '宣布|发布|公布|印发|发生|签署|决定|通报|公告|批准|造成|导致'
reports a speech:
  - '表示|指出|强调|认为|[说称][，,：:]'
lists who was there:
  - '出席|参加|主持|陪同|在座|致辞'
is boilerplate:
  - '深入|贯彻|落实|高质量|扎实|精神|坚持|切实|共同关心|交换意见|交流'
is background:
  - '此前|曾|去年|近年来|随着|一直|作为|是一[家个款种]|成立于|据介绍|资料显示'
is in the first person:
  - '我(?!国)|你|咱'
opens with a quotation:
  - '^[“「"]'
exclaims:
  - '[！!]'
reads as a title:
  - '^[^，,：:\d]{2,20}(?<![示称说出道布露])[：:]'
comments:
  - '或许|无疑|堪称|意味着|引发.{0,6}(?:关注|热议)|备受|再次|终于|正在|似乎'
says how things stand:
  - '尚[不未无]|[仍还]在|目前|暂[未无]|截至'
looks ahead:
  - '将|预计|计划'
turns to another matter:
  - '^(?:此外|另外|另据|同日|与此同时|同时)'
goes on with the same matter:
  - '^[^，,]{0,8}(?:该|这|其中|此次|本次|上述)'
has no subject:
  - '^(?:支持|推动|加快|鼓励|加强|推进|要|到\d|深化|实施|坚持|建设|完善)'
is a list:
  - '[；;].*[；;]'
  - '、.*、.*、.*、'
