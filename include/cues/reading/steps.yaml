# The kinds of step that a story can take, as a folded title tells them. Titles that tell one step in other words have
# the same kinds, so an alert of a known story needs a kind that is new. Milestones are told apart by them too.
is accused:
  - 被曝|曝光|被指|举报|投诉|指控|控告|检举|维权
is summoned:
  - 约谈|问询|传唤|传票|警示函|关注函|监管函|责令|通报批评|点名
is investigated:
  - 调查|审查|被查|彻查|核查|介入|进驻|督办
has a case opened:
  - 立案|侦查
is searched:
  - 搜查|突击检查|查封|查扣|冻结
has findings:
  - 调查(?:结果|报告|结论)|原因公布|(?:检测|鉴定)结果|认定(?!$)|查明|查实|不合格|超标|检出
is fined:
  - 罚[款单没]|[被遭处重]罚|罚[\d一二两三四五六七八九十]|没收|问责|处分|禁赛
is banned or stopped:
  - 禁[止令用售运飞]|封[禁杀]|被禁|管制|制裁|[黑体]名单|实体清单|下[架线]|叫停|断供|吊销
  - 暂停|关[停闭门店]|暂关|停[产售业工运飞用牌服]|闭店|撤销.*访问
is sued:
  - 起诉|诉讼|[状被]告|告上|索赔|[被互]诉|公诉|被控|仲裁
fights back:
  - 反诉|上诉|再审|复议
is on trial:
  - 开庭|受审|出庭|庭审|认罪
is judged:
  - 宣判|判[决处赔刑]|[被获]判|获刑|败诉|胜诉|裁[定决]|驳回|[一二终]审
pays:
  - 和解|赔[偿付款]|补偿|退[款赔费]
has someone held:
  - '[刑行]拘|拘[留捕]|逮捕|被[捕抓]|批捕|落网|抓获|自首|带走|留置|强制措施|失联'
recalls:
  - 召回
apologises:
  - 道歉|致歉|认错
denies:
  - 否认|辟谣|谣言|澄清|不实|捏造
loses a leader:
  - 辞[职任呈去]|离[职任]|[免撤停解]职|被免|卸任|换帅|下台|解[聘雇约]|开除|高管变动|人事[变震]
cuts jobs:
  - 裁员|裁[撤减]|欠薪|降薪
meets protest:
  - 罢工|抗议|抵制
has an accident:
  - 事故|车祸|起火|[自爆]燃|爆炸|火灾|坠[毁机落]|相撞|中毒
has deaths:
  - 死亡|遇难|身亡|致死|致命|[去逝]世|病逝|离世|\d人?死
is breached:
  - 泄[露漏密]|外泄|网络攻击|网攻|黑客|勒索
breaks down:
  - 故障|宕机|瘫痪|中断|崩了
earns less:
  - 亏损|[净巨转预]亏|下调.*(?:预期|展望|指引)|盈利预警|腰斩|[营收润量].{0,3}下[滑降]
cuts output:
  - 减产|削减.{0,4}产[量能]
is downgraded:
  - 下调.*评级|评级.*下调|降级
cannot pay:
  - 违约|逾期|被执行|失信|限高
goes under:
  - 破产|清[盘算]|重整|倒闭|退市|接管
widens:
  - 扩大(?!至)|升级|追加|再[次度遭被]|第[二三]批|蔓延|新增
comes to an end:
  - 解[除禁封]|恢复|复[产工航牌]|重启|撤诉|结案|松绑|放行
is agreed:
  - 达成|签[署约]|获批|批准|收购|并购|合并|中标
is executed:
  - 执行死刑
is rescued:
  - 获救|扑灭|救出|找到

# These mark how a visit, a meeting or a plan proceeds.
opens:
  - 开幕|揭幕|开始(?:谈判|会谈)|(?:谈判|会谈)已?(?:开始|启动)
closes:
  - 闭幕|结束|落幕
arrives:
  - 抵[达京沪]|到达|降落
departs:
  - 启程|离开|返[回美]|回国
is put off:
  - 推迟|取消|中止|终止|延期
is signed:
  - 签[署订约字]
makes peace:
  - 停火|[建复]交
takes office:
  - 当选|就[职任]|任命|接任
is launched:
  - 正式(?:发布|上市)|上线|开源|发射|生效
is passed:
  - 表决通过|聆讯通过|通过.{0,6}(?:法|案|聆讯)
