// What went wrong, in the page's language. The server words its errors in English, for the command line too.

// Each row is a pattern of the server's words, and the Chinese. {0} is the pattern's first group, which is translated in turn.
const CHINESE_FAULTS = [
  [/^there is no place ['"](.*)['"]; give/s, "没有“{0}”这个地点。请用中文写国家、省或城市，如法国、四川、成都，或写国家代码，如 FR。"],
  [/^no article has the person or organisation ['"](.*)['"]; there are (.*)/s, "没有文章提到“{0}”这个人物或机构。相近的有：{1}"],
  [/^no article has the person or organisation ['"](.*)['"];/s, "没有文章提到“{0}”这个人物或机构。可以用搜索查找任何词语。"],
  [/^no article has the category ['"](.*)['"]; there are/s, "没有文章属于“{0}”这个类别。"],
  [/^there is no class of outlet ['"](.*)['"]; there are/s, "没有“{0}”这类媒体。"],
  [/^no watchlist ['"](.*)['"] is published/s, "没有名为“{0}”的关注列表。"],
  [/^no story, event or article has the id ['"](.*)['"];/s, "没有 ID 为 {0} 的话题、事件或文章。"],
  [/^(\w+) .* is a reject, so it is in no story: .*(?:taken down|withheld)/s, "文章 {0} 已撤稿。"],
  [/^(\w+) .* is a reject, so it is in no story: (.*)/s, "文章 {0} 已被拒收，不属于任何话题。原因：{1}"],
  [/^nothing is published for (.*); the published days are from (.*) to (.*)/, "{0} 没有发布任何内容。已发布的日期是 {1} 至 {2}。"],
  [/^nothing is published|^no article has been published/, "还没有发布任何内容。"],
  [/^['"](.*)['"] is not a (?:day|week|date)/s, "没有 {0} 这一期。"],
  [/ needs a build, as an earlier release/, "数据由旧版本发布，需要重新构建。"],
  [/^the query is empty/, "查询是空的。"],
  [/^a query has at most (\S+) characters, and this one has (\S+)/, "查询最多 {0} 个字符，这个查询有 {1} 个。"],
  [/^a query has at most (\S+) words and phrases, and this one has (\S+)/, "查询最多 {0} 个词或短语，这个查询有 {1} 个。"],
  [/^(.*?), at character (\d+) of the query: (.*)/s, "查询的第 {1} 个字符处有误，{0}：{2}"],
  [/^(.*), so put this in quotes if it is text$/, "{0}；如果这是要找的文字，请加引号"],
  [/^this quotation mark is never closed$/, "引号没有闭合"],
  [/^this phrase is empty$/, "短语是空的"],
  [/^the only field is title:/, "只有 title: 这一个字段，其他带冒号的文字请加引号"],
  [/^a word or a phrase has at most (\d+) characters$/, "一个词或短语最多 {0} 个字符"],
  [/^this bracket was never opened$/, "缺少左括号"],
  [/^this bracket is never closed$/, "括号没有闭合"],
  [/^brackets go at most (\d+) deep$/, "括号最多嵌套 {0} 层"],
  [/^a word or a phrase is missing$/, "缺少词或短语"],
  [/^the operators are AND, OR and NOT$/, "运算符只有 AND、OR 和 NOT"],
  [/^an operator needs a space on each side$/, "运算符两侧要留空格"],
  [/^write OR between words for any of them/, "任一词用 OR 连接，所有词用空格分隔"],
  [/^a phrase takes "double quotes"$/, "短语要用双引号"],
  [/^there are no wildcards$/, "不支持通配符"],
];
const FAULT_OF_STATUS = { 401: "noLogin", 403: "noPermission", 404: "notFound", 409: "conflict" };

function inChinese(english) {
  const [pattern, chinese] = CHINESE_FAULTS.find(([pattern]) => pattern.test(english)) ?? [];
  const groups = pattern?.exec(english).slice(1);
  return chinese?.replace(/\{(\d)\}/g, (_, n) => inChinese(groups[n]) ?? groups[n]);
}

// A fault has the server's words as `detail` or as `error`, and may have an HTTP `status`. With neither, no answer came.
function faultText({ status, error, detail = error }) {
  const words = typeof detail === "string" && detail;
  const kind = FAULT_OF_STATUS[status] ?? (words ? "refused" : "noAnswer");
  if (!words) return say(kind);
  // Words that have no translation still name the cause, so they follow a sentence that says what kind of fault it is.
  return locale === "zh-CN" ? (inChinese(words) ?? `${say(kind)}（${words}）`) : words;
}

const faultView = (fault) => h("p.empty.fault", { role: "alert" }, faultText(fault));
