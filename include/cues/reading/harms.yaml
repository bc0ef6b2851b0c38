# What in a folded title bears out that news is bad for its subject, and what belies it. Only alerts read this file.
names a harm:
  - reading/steps: is accused
  - reading/steps: is summoned
  - reading/steps: is investigated
  - reading/steps: has a case opened
  - reading/steps: is searched
  - reading/steps: is fined
  - reading/steps: is banned or stopped
  - reading/steps: is sued
  - reading/steps: is on trial
  - reading/steps: is judged
  - reading/steps: pays
  - reading/steps: has someone held
  - reading/steps: recalls
  - reading/steps: apologises
  - reading/steps: loses a leader
  - reading/steps: cuts jobs
  - reading/steps: meets protest
  - reading/steps: has an accident
  - reading/steps: has deaths
  - reading/steps: is breached
  - reading/steps: breaks down
  - reading/steps: earns less
  - reading/steps: cuts output
  - reading/steps: is downgraded
  - reading/steps: cannot pay
  - reading/steps: goes under
  - 涉嫌|违[法规反]|造假|欺诈|诈骗|虚假|误导|夸大|侵权|抄袭|垄断|[行受]贿|腐败|贪污|[偷逃]税|内幕交易|丑闻|歧视|性骚扰|辱
  - 缺陷|隐患|漏洞|不合格|超标|异物|变质|过期|[有含]毒|污染|偷排|失[灵控]|断裂|受伤|伤亡|紧急检查|被要求|整改
  - 引.{0,2}(?:争议|质疑|众怒)|争议再起|翻车|[暴爆]雷|拖欠|跑路|被[列拒]|列入.{0,12}名单|遭.{0,6}(?:否决|反对|拒绝)|反对票
  - (?:利润?|收入?|销量|交付量?|业绩|销售额?).{0,6}(?:[大骤锐暴][降跌减]|下[滑降跌]|减少)
  - '[被遭][^,;:]{0,10}(?:通报|警示|警告|谴责|批评|查处|惩戒)'
  - (?:未能?|无法|无力|不能)(?:按[期时约]|如期|及时|足额){0,2}(?:兑付|偿[还付]|清偿|支付|付息|还款|披露)

# A harm in these words has not come. They end at a 被, since in 未发现隐患被罚 the fine is real.
has not happened:
  - (?:未曾?|没有?|不曾)(?:被|遭到?|受到|收到(?!.{0,2}[款货资薪])|发[现生]|出现|涉及|[造构]成|存在)[^被遭,;。 ]*
  - 免于[^被遭,;。 ]*|无人员?(?:伤亡|受伤|死亡)

# Elsewhere, 警示 marks a comment that draws a lesson.
is an official warning:
  - 警示函|[被遭][^,;:的]{0,10}警示

names a plunge:
  - '[跌挫泻][幅扩大至达超逾近约了]{0,4} ?(?:[89]|[1-9]\d)(?:\.\d+)?%'
  - 跌停|暴跌|重挫|闪崩|腰斩|蒸发|最[大惨].{0,2}跌

# These parts of a title tell what led to its news.
gives the past:
  - '[^,;: ]{2,20}(?<![落幕背售今最先随前])后(?![果续者台门座排])'
  - 此前.*|回顾.*|(?:19\d|20[01])\d年.*

brings relief:
  - (?:结束|关闭|终止|撤销|撤回)[^,]*(?:调查|诉讼|指控|处罚)$|解除|解禁|松绑|恢复正常|胜诉|不予处罚
  - 不再|不会|不存在|并非|不实|辟谣|谣言|否认|[无没]有?影响|不受影响

# § stands for the subject.
is not at fault:
  - 配合[^,]{0,6}(?:警方|部门|公安)|§[^,被遭]{0,10}(?:打击|打假|维权进展|治理)
  - § ?(?:正式|宣布|据称|将|已)?(?:指控|举报|封禁|处罚|禁止|限制)
  - (?:侵权|抄袭|套壳|仿冒|假冒|冒充)§
  # A crime that is done with its product is not the firm's.
  - §(?:车主|司机|女?驾驶员)?(?:醉驾|酒驾|毒驾|肇事|冲撞|撞人)|[\d百千万][瓶箱元]§

# The subject is a party to all that the title tells.
answers:
  - §[^,被遭]{0,4}(?:回应|致歉|道歉|声明)
