// Every label, in Chinese and in English. A status, trend or other published value is its own key.

const WORDS = {
  day: ["日榜", "Daily"],
  week: ["周榜", "Weekly"],
  hours: ["此刻", "Now"],
  hoursKicker: ["正在传播", "Spreading now"],
  hourCount: ["{0} 小时", "{0} hour{s}"],
  upTo: ["截至 {0}", "up to {0}"],
  hoursHint: [
    "一个来源在这个时段平时发稿越少，它的报道分量越重。",
    "A source's report counts for more the less it usually publishes at this time of day.",
  ],
  untimed: ["这些天另有 {0} 篇文章时间不详，未计入。", "Left out, because their time is not known: {0} article{s} of these days."],
  nothingTimed: ["还没有时间确切的文章。", "No article has a known time yet."],
  breaking: ["突发", "breaking"],
  onBoard: ["{0}第 {1}", "No. {1} on {0}"],
  boardCount: ["{0} 个榜单", "{0} board{s}"],
  unreported: ["已上榜，尚无报道", "On the boards, with no story yet"],
  watchedEntries: ["榜单上的词条", "On the boards"],
  pressFirst: ["先见于媒体", "The press came first"],
  publicFirst: ["先见于榜单", "The public came first"],
  unknownFirst: ["先后不详", "Either came first"],
  firstSeen: ["{1} 首见于{0}：{2}", "first seen on {0} at {1}: {2}"],
  revised: ["本期排名在完整发布之后有过修订，最近一次是 {0}。查看变化：", "This ranking was revised on {0}, after it was complete. For what changed:"],
  "no entries": ["榜单没有词条", "no entries"],
  health: ["来源", "Sources"],
  otherLanguage: ["EN", "中文"],
  dayKicker: ["每日热点", "Hot topics of the day"],
  weekKicker: ["每周热点 · 第 {0} 周", "Hot topics of week {0}"],
  earlier: ["更早", "Earlier"],
  later: ["更晚", "Later"],
  goTo: ["跳转到日期", "Go to a day"],
  volume: ["文章数", "Articles"],
  all: ["全部", "All"],
  heat: ["热度", "Heat"],
  peak: ["最高 {0}", "peak {0}"],
  lastDays: ["近 {0} 天", "Last {0} days"],
  articles: ["{0} 篇文章", "{0} article{s}"],
  originals: ["{0} 篇原创", "{0} original{s}"],
  sources: ["{0} 个来源", "{0} source{s}"],
  events: ["{0} 个事件", "{0} event{s}"],
  reprints: ["{0} 篇转载", "{0} reprint{s}"],
  stories: ["{0} 个话题", "{0} found"],
  reprint: ["转载", "reprint"],
  reprintOf: ["转载自 {0}", "reprint from {0}"],
  routine: ["例行", "routine"],
  new: ["新话题", "new"],
  rising: ["上升", "rising"],
  continuing: ["持续", "continuing"],
  fading: ["回落", "fading"],
  isPartial: ["本期尚未结束或尚未抓全，排名仍可能变化。", "This period is partial, so its ranking may still change."],
  distrust: ["此排名不可信：{0} {1}。", "Distrust this ranking: on {0}, {1}."],
  nothingRanked: ["本期没有热点。", "No hot topics in this period."],
  nothingPublished: ["还没有发布任何文章。", "No article has been published yet."],
  notHere: ["本页没有收录 {0}。可在命令行查看：", "This page does not hold {0}. The command line does:"],
  story: ["话题", "Story"],
  milestones: ["主要进展", "Milestones"],
  timeline: ["时间线", "Timeline"],
  heatByDay: ["每日热度", "Heat by day"],
  firstPublished: ["首发", "First published"],
  unknownTime: ["时间不详", "time unknown"],
  spread: ["传播", "How it spread"],
  otherSources: ["其他来源", "other sources"],
  original: ["原创", "original"],
  loading: ["正在读取…", "Loading…"],
  noAnswer: [
    "服务器没有应答。请刷新页面，或重新登录。",
    "The server did not answer. Reload the page, or log in again.",
  ],
  correct: ["纠正这个话题", "Correct this story"],
  split: ["拆分", "Split"],
  merge: ["合并", "Merge"],
  edit: ["改写", "Edit"],
  hide: ["隐藏", "Hide"],
  take_down: ["撤稿", "Take down"],
  splitHint: ["在时间线中勾选不属于这个话题的文章。", "Tick the articles in the timeline that do not belong."],
  follow: ["后续报道可以跟随它们", "Later news may join them"],
  copiesMove: ["同一稿件的另外 {0} 篇会一起拆出。", "With them, {0} more article{s} of the same text will move."],
  editHint: [
    "改写它在某一天或某一周榜单中的标题或摘要。其他各期不变。",
    "Reword it in the ranking of one day or week. No other period changes.",
  ],
  period: ["哪一期", "Day or week"],
  headline: ["新标题", "New headline"],
  summary: ["新摘要", "New summary"],
  by: ["修改人", "Your name"],
  why: ["原因", "Reason"],
  hideHint: ["不在任何榜单中显示这个话题。", "Leave this story out of every ranking."],
  take_downHint: [
    "在时间线中勾选要永久删除的文章。撤稿无法撤销。",
    "Tick the articles in the timeline to remove for good. A takedown cannot be undone.",
  ],
  mergeHint: ["与另一个话题是同一件事？", "Is another story the same?"],
  mergeWith: ["它的标题、ID 或链接", "Its headline, id or link"],
  pick: ["选择这篇文章", "Choose this article"],
  pickEvent: ["选择这个事件的所有文章", "Choose all the articles of this event"],
  pasteHint: [
    "粘贴到 corrections.yaml。文件中已有这个键时，只把带 - 的行加在它下面。",
    "Paste this into corrections.yaml. If the file has the key already, add only the lines with a dash under it.",
  ],
  copy: ["复制", "Copy"],
  copied: ["已复制", "Copied"],
  watch: ["关注", "Watchlists"],
  watchKicker: ["关注列表", "Watchlist"],
  matches: ["{0} 篇匹配", "{0} matching"],
  surgeDays: ["报道激增：", "Surges: "],
  allDays: ["所有日期", "All days"],
  nothingWatched: [
    "这些天没有文章匹配这个列表。试试它的查询：",
    "No article of these days matches this list. Try its query:",
  ],
  someWatched: [
    "本页只收录这个列表最近的话题。其余见：",
    "This page holds only the list's latest stories. For the others:",
  ],
  sourcesFailed: ["以下来源抓取失败，报道可能不全：{0}", "News may be missing from sources that failed: {0}"],
  someOfFilter: ["本页收录了 {1} 个话题中的 {0} 个。查看全部：", "This page holds {0} of these {1} stories. For all of them:"],
  placeField: ["国家、省或城市", "Country, province or city"],
  nameField: ["人物或机构", "Person or organisation"],
  titlesOnly: [
    "本文件只能搜索它收录的话题的标题、摘要和关键词。搜索所有文章的全文：",
    "This file searches only the titles, summaries and keywords of the stories that it holds. For the full text of every article:",
  ],
  more: ["另有 {0} 篇", "{0} more"],
  ranked: ["第 {0} 名", "No. {0}"],
  abridged: [
    "本页收录了 {1} 篇文章中的 {0} 篇。查看全部：",
    "This page holds {0} of the {1} articles. For all of them:",
  ],
  search: ["搜索", "Search"],
  firstShown: ["仅显示前 {0} 个。", "The first {0} are shown."],
  noMatch: ["本页收录的话题中没有匹配项。", "None of the stories in this page matches."],
  badQuery: [
    '无法理解此查询。可用 AND、OR、NOT（两侧留空格）、括号、title: 和 "短语"；作为文字的符号请加引号。',
    'This query cannot be read. Use AND, OR and NOT between spaces, brackets, title: and "phrases". Quote any other marks.',
  ],
  noArticle: ["没有文章匹配。", "No article matches."],
  healthTitle: ["来源健康", "Source health"],
  healthHint: ["点选方格查看详情。", "Select a cell for its counts."],
  noCrawls: ["这些天没有抓取，文章均为导入。", "Nothing was crawled for these days; their articles were imported."],
  wholeDay: ["当日整体", "Whole day"],
  good: ["正常", "ok"],
  drift: ["异常", "drift"],
  bad: ["失败", "failure"],
  quiet: ["无存档或未完结", "no history, or partial"],
  ok: ["正常", "ok"],
  partial: ["未完结", "partial"],
  "sources failed": ["多数来源抓取失败", "most sources failed"],
  "check failed": ["数据检查未通过", "a data check failed"],
  "no history": ["无存档", "no history"],
  forbidden: ["robots.txt 不允许", "forbidden by robots.txt"],
  slow: ["响应过慢，未抓完", "too slow to finish"],
  "no links": ["没有链接", "no links"],
  unavailable: ["存档中没有这一天", "day not in the archive"],
  failed: ["失败", "failed"],
  "many rejects": ["拒收过多", "many rejects"],
  "many fallbacks": ["规则失效", "many fallbacks"],
  "low volume": ["数量偏低", "low volume"],
  links_found: ["发现链接", "links found"],
  fetched: ["已抓取", "fetched"],
  extracted_by_rule: ["按规则提取", "by rule"],
  extracted_by_fallback: ["通用提取", "by fallback"],
  rejected: ["拒收", "rejected"],
  usual_articles: ["平日文章数", "usual articles"],
  article_count: ["文章", "articles"],
  sources_ok: ["正常来源", "sources ok"],
  sources_failed: ["失败来源", "sources failed"],
  bounds: [
    "本页收录 {0} 的热门话题，及其至多 {1} 篇文章；完整数据见 redian.duckdb。时区：{2}。",
    "This page holds the top stories of {0}, and up to {1} of their articles; redian.duckdb has everything. " +
      "Times are in {2}.",
  ],
  publishedAt: ["发布于 {0}。", "Published {0}. "],
  servedBounds: [
    "榜单收录 {0}；搜索和话题覆盖全部数据。时区：{2}。",
    "The rankings are those of {0}; search and stories cover everything. Times are in {2}.",
  ],
};

const CHINESE_CATEGORIES = new Map(
  Object.entries({
    world: "国际",
    domestic: "国内",
    politics: "时政",
    military: "军事",
    finance: "财经",
    tech: "科技",
    society: "社会",
    health: "健康",
    education: "教育",
    sport: "体育",
    culture: "文化",
  }),
);

// A browser may forbid storage, and then the choice lasts only until the page is left.
function keptLocale(chosen) {
  try {
    if (chosen) localStorage.setItem("redian.locale", chosen);
    return localStorage.getItem("redian.locale");
  } catch {
    return chosen;
  }
}

let locale = (keptLocale() ?? navigator.language).startsWith("zh") ? "zh-CN" : "en-GB";

function say(key, ...values) {
  const words = WORDS[key]?.[locale === "zh-CN" ? 0 : 1] ?? key;
  return words.replace(/\{(\w)\}/g, (_, n) => (n === "s" ? (values[0] === 1 ? "" : "s") : values[n].toLocaleString()));
}

const sayDay = (day, parts) => new Date(day).toLocaleDateString(locale, { ...parts, timeZone: "UTC" });
const shortDay = (day) => sayDay(day, { month: "short", day: "numeric" });
const longDay = (day) => sayDay(day, { year: "numeric", month: "long", day: "numeric" });
const weekday = (day) => sayDay(day, { weekday: "long" });
