// Names and provinces. Either is a subject, with a curve, its hottest stories, and the names that appear with it.

const NAMES_LISTED = 60;
// Equal tiles in roughly the provinces' places, so that Beijing is as easy to see and to press as Xinjiang.
const PROVINCE_TILES = [
  "· · · · · · 黑龙江",
  "· · · 内蒙古 北京 辽宁 吉林",
  "新疆 甘肃 宁夏 山西 河北 天津 ·",
  "· 青海 陕西 河南 安徽 山东 ·",
  "西藏 四川 重庆 湖北 江西 江苏 上海",
  "· 云南 贵州 湖南 福建 浙江 ·",
  "· · 广西 广东 香港 台湾 ·",
  "· · 海南 澳门 · · ·",
].flatMap((row) => row.split(" "));

function subjectTables({ last, reaches, curves, stories, company }) {
  const key = (row) => `${row.facet}/${row.subject}/${row.reach}`;
  return {
    last,
    reaches: unpack(reaches),
    curves: new Map(unpack(curves).map((row) => [`${row.facet}/${row.subject}`, row])),
    stories: groupBy(unpack(stories), key),
    company: groupBy(unpack(company), key),
  };
}

const heldSubjects = contents.subjects && subjectTables(contents.subjects);
const subjectAddress = (facet, ...parts) => ["#", facet, ...parts.filter(Boolean).map(encodeURIComponent)].join("/");

// After the view's name, an address may have a subject and a number of days.
function chosenSubject(parts) {
  const isReach = (part) => /^\d{1,3}$/.test(part);
  return [parts.find((part) => !isReach(part)), Number(parts.find(isReach))];
}

const reachOf = (tables, days) => tables.reaches.find((one) => one.reach >= days) ?? tables.reaches.at(-1);

function countIn(tables, facet, subject, { reach }) {
  const curve = tables.curves.get(`${facet}/${subject}`)?.curve ?? [];
  return sum(curve.map(([daysAgo, count]) => (daysAgo < reach ? count : 0)));
}

function nameLink(name, reach) {
  const canOpen = heldSubjects && (contents.is_served || heldSubjects.curves.has(`name/${name}`));
  return h("a", { href: canOpen && subjectAddress("name", name, reach) }, name);
}

function nameView(...parts) {
  const [name, days] = chosenSubject(parts);
  if (!name) return namesView(reachOf(heldSubjects, days || 7));
  let [tables, spelling] = [heldSubjects, name];
  if (contents.is_served) {
    const reply = ask("name", name);
    if (!reply) return loading();
    if (reply.error) return faultView(reply);
    [tables, spelling] = [(reply.tables ??= subjectTables(reply)), reply.name];
  } else if (!tables.curves.has(`name/${name}`)) return notHere(name, `redian hot --week latest --name ${shellWord(name)}`);
  const reach = reachOf(tables, days || 31);
  const total = say("articles", countIn(tables, "name", spelling, reach));
  return [
    h("div.top", heading(say("nameField"), spelling, h("small", total)), reachChoices(tables, "name", spelling, reach)),
    subjectChart(tables, "name", spelling, reach),
    h("div.split.subject", subjectStories(tables, "name", spelling, reach), h("aside", companyCard(tables, "name", spelling, reach))),
  ];
}

function namesView(reach) {
  const counted = [...heldSubjects.curves.values()]
    .filter((row) => row.facet === "name")
    .map((row) => [row.subject, countIn(heldSubjects, "name", row.subject, reach)])
    .filter(([, count]) => count)
    .sort((a, b) => b[1] - a[1]);
  const onchange = ({ target }) => goFromField(target, (name) => subjectAddress("name", name));
  const field = h("input", { id: "find-name", type: "search", placeholder: say("nameField"), "aria-label": say("nameField"), onchange });
  return [
    h("div.top", heading(say("namesKicker"), reachSpan(heldSubjects, reach)), reachChoices(heldSubjects, "name", undefined, reach)),
    contents.is_served && h("p.filter", field),
    counted.length
      ? h("section.card.padded.leaders", countedNames(counted.slice(0, NAMES_LISTED), reach))
      : empty(say("noSubjectNews")),
  ];
}

function provinceView(...parts) {
  const [asked, days] = chosenSubject(parts);
  const [tables, reach] = [heldSubjects, reachOf(heldSubjects, days || 7)];
  const counts = new Map(PROVINCE_TILES.map((name) => [name, countIn(tables, "province", name, reach)]));
  const peak = Math.max(...counts.values());
  const province = counts.has(asked) ? asked : peak && PROVINCE_TILES.find((name) => counts.get(name) === peak);
  const tile = (name) => {
    if (name === "·") return h("span");
    // A square root keeps the smaller provinces apart when one has most of the news.
    const share = Math.sqrt(counts.get(name) / (peak || 1));
    const marks = { href: subjectAddress("province", name, reach.reach), "aria-current": name === province && "true" };
    return h(share > 0.7 ? "a.deep" : "a", marks, { "--share": share }, name, h("b", counts.get(name).toLocaleString()));
  };
  const total = h("small", province && `${say("articles", counts.get(province))} · `, reachSpan(tables, reach));
  return [
    h("div.top", heading(say("provinceKicker"), province || say("province"), total), reachChoices(tables, "province", asked, reach)),
    h(
      "div.split.subject.provinces",
      h("div", h("section.card.padded.tiles", PROVINCE_TILES.map(tile)), companyCard(tables, "province", province, reach)),
      h("div", province && subjectChart(tables, "province", province, reach), subjectStories(tables, "province", province, reach)),
    ),
  ];
}

const reachSpan = (tables, { since }) => [...new Set([since, tables.last])].map(shortDay).join(" – ");

function reachChoices(tables, facet, subject, chosen) {
  const choice = ({ reach, since }) =>
    h(
      "a",
      { href: subjectAddress(facet, subject, reach), "aria-current": reach === chosen.reach && "true" },
      reach === 1 ? shortDay(since) : say("lastDays", daysBetween(since, tables.last) + 1),
    );
  return tables.reaches.length > 1 && h("p.filter", tables.reaches.map(choice));
}

// The chart has a month at least, and marks the chosen days. From a server, a bar leads to that day's own ranking.
function subjectChart(tables, facet, subject, reach) {
  const curve = new Map(tables.curves.get(`${facet}/${subject}`)?.curve);
  const only = { [facet === "name" ? "name" : "place"]: subject };
  const bars = dayRange(reachOf(tables, Math.max(reach.reach, 31)).since, tables.last).map((day) => {
    const value = curve.get(daysBetween(day, tables.last)) ?? 0;
    return { day, value, href: contents.is_served && value && rankingAddress("day", day, only), state: day >= reach.since && "current" };
  });
  return bars.length > 1 && h("section.card.padded.curve", barChart(bars, say("volume")));
}

// A story that the page does not hold leads to the article that its headline is from.
function subjectStories(tables, facet, subject, { reach }) {
  const entry = (story) => {
    const canOpen = contents.is_served || stories.has(story.story_id);
    const title = canOpen ? h("a", { href: `#/story/${story.story_id}` }, story.headline) : originalLink(story, story.headline);
    return h("li", h("h2", title), h("p.facts", modelMark(story), h("span", storySpan(story)), counts(story, "article")));
  };
  const own = tables.stories.get(`${facet}/${subject}/${reach}`);
  return h("section.card.padded.headlines", h("h2.label", say("topStories")), own ? h("ol", own.map(entry)) : empty(say("noSubjectNews")));
}

function companyCard(tables, facet, subject, reach) {
  const names = tables.company.get(`${facet}/${subject}/${reach.reach}`)?.[0].names.map(([name, count]) => [name, Number(count)]);
  const label = h("h2.label", say(facet === "name" ? "appearsWith" : "name"));
  return names && h("section.card.padded.company", label, countedNames(names, reach));
}

function countedNames(counted, { reach }) {
  const entry = ([name, count]) =>
    h("li", nameLink(name, reach), h("span", count.toLocaleString()), h("span.meter", { "--share": count / counted[0][1] }));
  return h("ol.counted", counted.map(entry));
}

function storyNames(story) {
  const links = story.names.map((name) => nameLink(name)).filter((link) => link.href);
  return links.length && h("p.filter.names", links);
}
