# What stands at the start of a text, before its news or in it: datelines, credits, and the source of a filing.
dates a dispatch:
  - \d+\s?月\s?\d+\s?日\s?(?:电|讯|消息)
# Python skips ahead to a pattern's first character, so this looks back for the digit of 3日电 or 3 日消息.
ends a dateline:
  - 日(?:(?<=\d日)|(?<=\d\s日))\s?(?:电|消息)[，,\s]

# These are cut, one after another, from the start of a summary's sentence.
# A look ahead for a mark that a pattern needs is many times quicker than trying each length of what precedes it.
comes before a sentence:
  - '[\s■●◆▶►•·＊*\-–—]'
  # The title again, a label, or a reporter's name.
  - 【[^】]{0,150}】|[（(\[][^）)\]]{0,40}[）)\]]
  - (?=[^|｜丨]{0,14}+[|｜丨])[^，,。：:]{1,14}[|｜丨]|[_＿]\d{1,2}[_＿]
  # A page's head, up to its time.
  - (?=[^-/.]{0,84}+[-/.])[^。]{0,80}?\d{4}[-/.]\d\d?[-/.]\d\d?\s+\d\d?[:：]\d\d(?:[:：]\d\d)?
  - (?=[^，,。电電讯訊消]*+[电電讯訊消])据?[^，,。：:]{0,30}?(?:\d\s?[日月]|本报|快|网|社|报|新闻|客户端|财经|科技|体育|娱乐)\s?(?:[电電讯訊]|消息)(?=[\s（(：:，,—]|\d|据|[近昨今]日)[\s：:，,—]*
  - (?=[^，,。月]*+月)[^，,。：:\s]{2,12}\d+月\d+日(?:\w{2,3}讯\s|电(?![视影话力网动子商池信]))
  - (?:[据據]|综合|綜合)[^，,。：:]{2,36}(?:报道|報導|消息|(?<=[社网报])|财经|新闻)称?[，,：:]
  - \w{2,6}+\s+[–—-]\s
  - (?=[^，,。者员生辑文]*+[者员生辑文])[^，,。：:\s]{0,12}(?:记者|通讯员|实习生|作者|编辑|文)[\s/／|｜丨]+[^\s，,。]{2,4}(?:\s+[^\s\d，,。]{2,3}(?=\s))*\s
  - (?:刚刚|\w{2,6}消息(?=[：:])|\w{0,6}快讯|(?:\d{1,2}|[一二三四五六七八九十])(?=[、．]))[，,、．：:]

# Only these are cut from a folded text before its subjects are read, since a label in brackets may name the subject.
# The labels in bench/subjects/articles.csv count characters from what is left, so a change here may move them.
comes before the subjects:
  - '[\s"*_|]+'
  - \d{4}年\d\d月\d\d日\n
  - '[【(][^【(】)\n]{0,40}?(?:记者|报道|网讯|文/|编辑|中文网)[^【(】)\n]{0,60}[】)]'
  - (?:新华社|中新[社网]|本报|财联社|央广网|人民网|中央社|海外网|金融界)[^\d\s,。]{0,9}\d+月\d+日(?:电|讯|消息),?
  - IT之家[ \d月日]+消息,|36氪获悉,
  - '[^\n。,]{0,20}?(?:记者|编辑|作者|撰文|来源|出品|评论员|发表时间)[^\n。,]{0,30}\n'

cites a registry:
  - 天眼查|企查查|爱企查
answers investors:
  - 互动平台|互动易
passes on a filing:
  - 公告|披露|聆讯|递表|招股|申请书|研报
  - openings: cites a registry
  - openings: answers investors
