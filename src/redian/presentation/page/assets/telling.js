// A story's report: its course, what is new since a time, its parties' own words, and the classes that carried it.

Object.assign(WORDS, {
  "course rising": ["升温", "Rising"],
  "course lasting": ["持续", "Lasting"],
  "course fading": ["降温", "Fading"],
  "course over": ["已平息", "Over"],
  shareOn: ["{0}占当日新闻的 {1}", "{1} of the news on {0}"],
  shareBefore: ["此前 {0}", "{0} before"],
  quietFor: ["截至{1}已有 {0} 天没有报道", "No article for {0} days, up to {1}"],
  peakShare: ["峰值 {1}（{0}）", "Peak {1} on {0}"],
  daysLeftOut: ["{0} 天数据不全，未计入", "{0} incomplete day{s} left out"],
  newSince: ["只看此后的新进展", "New since"],
  articlesSince: ["此后有 {0} 篇报道。", "{0} article{s} since then."],
  nothingNew: ["此后没有新的进展。", "No new development since then."],
  responses: ["各方回应", "Responses"],
  noWords: ["未找到表态", "No words found"],
  carriedBy: ["各类媒体的跟进顺序", "Who carried it, in order"],
  carriedCount: ["{0} 篇", "{0} article{s}"],
  moreOutlets: [" 等 {0} 家", ", … ({0} outlets)"],
});

const sinceOfStory = new Map();

function courseOf({ course }) {
  if (!course) return null;
  const percent = (share) => `${(100 * share).toFixed(2)}%`;
  const day = shortDay(course.day);
  const now =
    course.state === "over"
      ? [say("quietFor", course.quiet_days, day)]
      : [say("shareOn", day, percent(course.share)), course.share_before !== null && say("shareBefore", percent(course.share_before))];
  const peak = say("peakShare", shortDay(course.peak_day), percent(course.peak_share));
  const figures = [...now, peak, course.days_left_out && say("daysLeftOut", course.days_left_out)].filter(Boolean);
  return h(
    "p.facts.course",
    h("b", { "data-state": course.state }, say(`course ${course.state}`)),
    figures.map((figure) => h("span", figure)),
  );
}

const whenOf = (row) => h("p", h("time", { datetime: row.day }, shortDay(row.day)), " ", row.clock);

function milestones(story) {
  const own = milestonesOfStory.get(story.story_id);
  if (!own) return null;
  const since = sinceOfStory.get(story.story_id);
  function onchange({ target: { value } }) {
    if (value.startsWith("0")) return; // The year is still being typed.
    sinceOfStory.set(story.story_id, value);
    render();
  }
  const field = h("label", say("newSince"), " ", h("input", { type: "date", value: since ?? "", onchange }));
  return h("section.card.padded.milestones", h("div", h("h2.label", say("milestones")), field), since ? newSince(story, own, since) : milestoneList(own));
}

function milestoneList(rows) {
  const entry = (row) => h("li.milestone", whenOf(row), h("p", originalLink(row, row.title), " ", h("span.source", outletName(row.source))));
  return h("ol", rows.map(entry));
}

// A server compares all the later articles with the earlier ones. A file has only the milestones.
function newSince(story, own, since) {
  const reply = contents.is_served ? ask("since", String(new URLSearchParams({ id: story.story_id, since }))) : {};
  if (!reply) return loading();
  if (reply.error) return faultView(reply);
  const rows = reply.new ? unpack(reply.new) : own.filter((row) => row.day >= since);
  return [reply.new && h("p.facts", say("articlesSince", reply.article_count)), rows.length ? milestoneList(rows) : h("p", say("nothingNew"))];
}

function responses({ responses: rows }) {
  const words = (row) => [originalLink(row, row.words), " ", h("span.source", outletName(row.source), " · ", shortDay(row.day))];
  const entry = (row) => h("li.told.response", h("b", row.party), h("p", row.words ? words(row) : h("span.source", say("noWords"))));
  return rows?.some((row) => row.words) && h("section.card.padded", h("h2.label", say("responses")), h("ul", rows.map(entry)));
}

function carriers({ classes }) {
  const entry = (row) =>
    h(
      "li.told.carrier",
      h("b", contents.outlet_classes[row.outlet_class][locale === "zh-CN" ? 0 : 1]),
      h(
        "p",
        h("span.source", shortDay(row.day), " ", row.clock, " · ", say("carriedCount", row.article_count)),
        " ",
        row.sites.map(outletName).join(" → "),
        row.outlet_count > row.sites.length && say("moreOutlets", row.outlet_count),
      ),
    );
  return classes && h("section.card.padded", h("h2.label", say("carriedBy")), h("ol", classes.map(entry)));
}
