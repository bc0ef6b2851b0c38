# What the model of kinds looks for in the start of a text, as it was written. Refit it after a change.
numbers its items:
  - (?s:1[、.].{8,}2[、.].{8,}3[、.])
cites a registry:
  - openings: cites a registry
cites a broker:
  - ^.{0,60}研报
answers investors:
  - openings: answers investors
warns of a share's moves:
  - 异常波动|偏离值|溢价风险
credits a picture:
  - 摄(?as:(?<=[\s\u3400-\u9fff].)(?<!.{253})(?:\s|\Z|（))
  - 供图(?s:(?<!.{253}))
  - 图为(?s:(?<!.{253}))
sells in the text:
  - 点此|领券|下单|直达链接|优惠券|立即购买
has hardly any text:
  - \A(?s:.{0,30})\Z
