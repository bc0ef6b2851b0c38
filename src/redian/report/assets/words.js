// Every label, in Chinese and in English. A status, trend or other published value is its own key.

const WORDS = {
  day: ["日榜", "Daily"],
  week: ["周榜", "Weekly"],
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
  timeline: ["时间线", "Timeline"],
  heatByDay: ["每日热度", "Heat by day"],
  bySource: ["来源分布", "Listed articles by source"],
  more: ["另有 {0} 篇", "{0} more"],
  ranked: ["第 {0} 名", "No. {0}"],
  abridged: ["本页收录了 {1} 篇文章中的 {0} 篇。查看全部：", "This page holds {0} of the {1} articles. For all of them:"],
  search: ["搜索", "Search"],
  firstShown: ["仅显示前 {0} 个。", "The first {0} are shown."],
  noMatch: ["本页收录的话题中没有匹配项。", "None of the stories in this page matches."],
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
  "no links": ["没有链接", "no links"],
  unavailable: ["无法访问", "unavailable"],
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
    "本页收录最近 {0} 天每期前 {1} 名，以及最近上榜话题的至多 {2} 篇文章；完整数据见 redian.duckdb。时区：{3}。",
    "This page holds the top {1} of each ranking of the last {0} days, and up to {2} articles of the latest hot " +
      "topics; redian.duckdb has everything. Times are in {3}.",
  ],
};

let locale = navigator.language.startsWith("zh") ? "zh-CN" : "en-GB";

function say(key, ...values) {
  const words = WORDS[key]?.[locale === "zh-CN" ? 0 : 1] ?? key;
  return words.replace(/\{(\w)\}/g, (_, n) => (n === "s" ? (values[0] === 1 ? "" : "s") : values[n].toLocaleString()));
}

const sayDay = (day, parts) => new Date(day).toLocaleDateString(locale, { ...parts, timeZone: "UTC" });
const shortDay = (day) => sayDay(day, { month: "short", day: "numeric" });
const longDay = (day) => sayDay(day, { year: "numeric", month: "long", day: "numeric" });
const weekday = (day) => sayDay(day, { weekday: "long" });
