// What a day's or a week's ranking said before: its versions, latest first, each with the changes that made it.

Object.assign(WORDS, {
  versions: ["修订记录", "Versions"],
  revised: ["本期排名在完整发布之后有过修订，最近一次是 {0}。", "This ranking was revised on {0}, after it was complete."],
  seeVersions: ["查看早先的版本和变化", "See its earlier versions and what changed"],
  toTheRanking: ["返回榜单", "Back to the ranking"],
  versionsHint: [
    "比较的是总榜的前 {0} 名。名次把次要或重复的话题也计算在内。",
    "The top {0} of the overall ranking are compared. Ranks count the minor and repeated lines too.",
  ],
  currentVersion: ["当前版本", "current"],
  earliestVersion: ["记录中最早的版本", "earliest on record"],
  wholeVersion: ["这一版的榜单（{0} 条）", "The ranking in this version ({0} line{s})"],
  oneVersion: [
    "记录中这些条目没有别的版本。修订可能只涉及它们背后的文章，或更靠后的条目。",
    "The record has no other version of these lines. A revision may touch only the articles behind them, or lower lines.",
  ],
  versionsGone: ["记录中没有这一期更早的版本。", "The record has no earlier version of this period."],
  notRevised: ["本文件没有这一期的修订记录。", "This file knows of no revision of this period."],
  someVersions: ["本页只收录最近的 {0} 个版本。自最早版本以来的变化：", "This page holds only the latest {0} versions. For the changes since the earliest:"],
  noVersions: [
    "本文件至多收录最近 {0} 期修订过的总榜的版本，不含这一期。查看变化：",
    "A file holds the versions of at most {0} revised overall rankings, and this is not among them. For what changed:",
  ],
  enteredChange: ["新上榜", "entered"],
  leftChange: ["下榜", "left"],
  rewordedChange: ["改写", "reworded"],
  splitChange: ["拆分", "split"],
  mergedChange: ["合并", "merged"],
  foldedChange: ["移出简报", "folded away"],
  unfoldedChange: ["回到简报", "brought back"],
  movedChange: ["名次变化", "moved"],
  wordsBefore: ["之前", "Before"],
  wordsAfter: ["之后", "After"],
  foldedLine: ["次要或重复", "minor or repeated"],
});

// Those that matter most to a reader come first.
const CHANGE_ORDER = ["entered", "left", "reworded", "split", "merged", "folded", "unfolded", "moved"];

const revisions = new Map(unpack(contents.revised).map((row) => [`${row.unit}/${row.period}`, row]));

function revisedNote(unit, period) {
  const row = revisions.get(`${unit}/${period}`);
  const link = h("a", { href: `#/versions/${unit}/${period}` }, say("seeVersions"));
  return row && h("p.notice.revised", say("revised", localTime(row.revised_at)), " ", link);
}

function versionsView(unit = "day", named) {
  if (!latestDay) return empty(say("nothingPublished"));
  const day = ["day", "week"].includes(unit) && dayNamed(unit, named);
  if (!day) return noSuchPeriod(unit, named ?? unit);
  const period = unit === "week" ? mondayOf(day) : day;
  const title = [period, unit === "week" && addDays(period, 6)].filter(Boolean).map(longDay).join(" – ");
  const back = h("p.filter", h("a", { href: `#/${unit}/${day}` }, say("toTheRanking")));
  return [h("div.top", heading(`${say(unit)} · ${say("versions")}`, title), back), versionCards(unit, period)];
}

function versionCards(unit, period) {
  const since = revisions.get(`${unit}/${period}`)?.since;
  const command = since && `redian changes --${unit} ${period} --top ${contents.limits.top} --since ${shellWord(since)}`;
  const held = contents.is_served ? ask("versions", `${unit}=${period}`) : contents.versions[`${unit}/${period}`];
  if (!held && contents.is_served) return loading();
  if (!held && command) return hint(say("noVersions", contents.limits.revised_periods), command);
  if (!held) return empty(say(revisions.has(`${unit}/${period}`) ? "versionsGone" : "notRevised"));
  if (held.error) return faultView(held);
  const { versions, top, has_more } = held;
  return [
    h("p.query", say("versionsHint", top)),
    versions.length < 2 && h("p.notice", say(since ? "oneVersion" : "versionsGone")),
    versions.map((version, n) => versionCard(version, n === 0)),
    has_more && (command ? hint(say("someVersions", versions.length), command) : empty(say("firstShown", versions.length))),
  ];
}

function versionCard(version, isCurrent) {
  const tags = [isCurrent && "currentVersion", !version.changes.length && "earliestVersion", version.is_partial && "partial"];
  const changes = CHANGE_ORDER.flatMap((kind) => version.changes.filter((one) => one.change === kind));
  const lines = unpack(version.lines);
  const time = h("time", { datetime: version.valid_from }, localTime(version.valid_from));
  return h(
    "section.card.padded.version",
    h("h2", time, tags.map((tag) => tag && h("span.tag", say(tag)))),
    h("ul", changes.map(changeRow)),
    h("details", h("summary", say("wholeVersion", lines.length)), h("ol", lines.map(pastLine))),
  );
}

function changeRow(change) {
  const [from, to] = [change.old_rank ?? change.rank, change.rank ?? change.old_rank];
  const ranks = from === to ? say("ranked", to) : `${from} → ${to}`;
  const oldMark = () => modelMark({ has_model_words: change.old_has_model_words });
  const pair = (before, after) =>
    before !== after && [
      h("p.wording", h("span", say("wordsBefore")), h("del", before || "–", " ", oldMark())),
      h("p.wording", h("span", say("wordsAfter")), h("ins", after || "–", " ", modelMark(change))),
    ];
  const hasTwoHeadlines = ["reworded", "split", "merged"].includes(change.change) && change.old_headline !== change.headline;
  const headline = change.headline
    ? h("p", h("a", { href: isOpenable(change) && `#/story/${change.story_id}` }, change.headline), " ", modelMark(change))
    : h("p", change.old_headline, " ", oldMark());
  return h(
    `li.change.is-${change.change}`,
    h("p", h("b", say(`${change.change}Change`)), " ", h("span.ranks", ranks)),
    h("div", hasTwoHeadlines ? pair(change.old_headline, change.headline) : headline, pair(change.old_summary, change.summary)),
  );
}

const isOpenable = (line) => Boolean(findStory(line.story_id));

function pastLine(line) {
  const marks = [modelMark(line), line.is_folded && h("span.tag", say("foldedLine"))];
  return h("li.past", h("span.ranks", String(line.rank)), h("div", h("p", h("b", line.headline), " ", marks), line.summary && h("p.match", line.summary)));
}
