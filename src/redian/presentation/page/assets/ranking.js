// A day's or a week's hot topics.

const SPARK_DAYS = 14;
const PERIODS_CHARTED = { day: 45, week: 26 };
const TREND_MARKS = { new: "★", rising: "▲", continuing: "●", fading: "▼" };
const CHINESE_CATEGORIES = new Map(Object.entries(contents.chinese_categories));
const CHINESE_CLASSES = new Map(Object.values(contents.outlet_classes).map(([chinese, english]) => [english, chinese]));
const FILTER_KEYS = ["category", "place", "name", "outlet_class"];

// After the day, an address may have a category, `place=…`, `name=…` and `outlet_class=…`.
const filtersOf = (parts) =>
  Object.fromEntries(parts.map((part) => part.match(/^(place|name|outlet_class)=(.*)/s)?.slice(1) ?? ["category", part]));

// A field outlasts the drawing that made it, so it builds on the address of the moment.
function changedAddress(change, day) {
  const [unit, named, ...parts] = route();
  return rankingAddress(unit, day ?? dayNamed(unit, named), { ...filtersOf(parts), ...change });
}

// Gives the day that an address names, if there is one. A week is named by any of its days, or as 2026-W23.
function dayNamed(unit, named = "latest") {
  if (named === "latest") return latestDay;
  const [, year, week] = (unit === "week" && named.match(/^(\d{4})-W(\d\d)$/i)) || [];
  if (!year) return isDay(named) ? named : undefined;
  const monday = addDays(mondayOf(`${year}-01-04`), 7 * (week - 1));
  return addDays(monday, 3).startsWith(year) ? monday : undefined;
}

const noSuchPeriod = (unit, named) => empty(say(unit === "week" ? "noSuchWeek" : "noSuchDay", named));

function rankingView(unit, named, ...parts) {
  if (!latestDay) return empty(say("nothingPublished"));
  const asked = dayNamed(unit, named);
  if (!asked) return noSuchPeriod(unit, named);
  const period = unit === "week" ? mondayOf(asked) : asked;
  const only = filtersOf(parts);
  if (Object.keys(only).length < parts.length) return empty(say("filterTwice"));
  if (only.category) only.category = listedCategory(unit, period, only.category);
  const top = h("div.top", periodHeading(unit, period), pager(unit, period, asked, only));
  const options = Object.entries({ ...contents.only, ...only }).map(([key, word]) => ` --${key.replace("_", "-")} ${shellWord(word)}`);
  const command = (more = "") => `redian hot --${unit} ${period}${more}${options.join("")}`;
  if (!periods[unit].includes(period)) {
    const end = addDays(period, unit === "week" ? 6 : 0);
    const isPublished = contents.published.some(([first, last]) => first <= end && period <= last);
    return [top, isPublished ? notHere(period, command()) : empty(say("notPublished", period))];
  }
  const ownDays = daysOf(unit, period);
  const failed = [...new Set(ownDays.flatMap((day) => failedOn.get(day.day) ?? []).map((row) => outletName(row.source)))];
  const isPartial = (unit === "week" && partialWeeks.has(period)) || ownDays.some((day) => day.is_partial);
  return [
    top,
    volumeChart(unit, period, only),
    ownDays.filter(isBad).map((day) => h("p.notice.bad", say("distrust", day.day, say(day.status)), " ", day.findings)),
    isPartial && h("p.notice", say("isPartial")),
    revisedNote(unit, period),
    failed.length && h("p.notice.failed", h("a", { href: "#/health" }, say("sourcesFailed", failed.join(", ")))),
    filters(unit, period, only),
    rankingCard(rankingOf(unit, period, only), { unit, period }, daysUpTo(ownDays.at(-1).day), only, command),
    !Object.keys(only).length && unreportedCard(unit, period),
  ];
}

// Gives {lines, size, folded}, {error}, {isLoading}, or nothing if only the command line has that ranking.
function rankingOf(unit, period, only) {
  const listing = listingsOfPeriod.get(`${unit}/${period}`)?.find((one) => one.category === (only.category ?? null));
  const lines = (listing?.story_ids ?? []).map((id) => lineOf(id, unit, period));
  const isRecent = daysBetween(period, contents.until) < contents.limits.category_days;
  const isHeld = !only.place && !only.name && !only.outlet_class && (listing || isRecent || !only.category);
  const isWhole = period >= contents.summaries_since && (isRecent || !only.category);
  if (!contents.is_served || (isHeld && isWhole)) return isHeld && { lines, size: listing?.size ?? 0, folded: listing?.folded };
  const reply = ask("ranking", new URLSearchParams({ [unit]: period, ...only }).toString());
  if (!reply || reply.error) return reply ?? { isLoading: true };
  reply.held ??= hold(reply);
  return { lines: unpack(reply.topics), size: reply.size, labels: reply.labels, folded: reply.folded };
}

// `folded` has a pair for each line that a briefing leaves out: its story, and the story that it repeats, if any.
function rankingCard(ranking, { unit, period }, sparkDays, only, command) {
  if (!ranking) return notHere(Object.values(only).join(" · "), command());
  if (ranking.isLoading) return loading();
  if (ranking.error) return faultView(ranking);
  const { lines, size, labels } = ranking;
  if (!lines.length) return empty(say("nothingRanked"));
  const columns = h("div.columns", h("b", labels?.map(categoryName).join(" · ")), h("span", say("lastDays", sparkDays.length)), h("span", say("heat")));
  const folded = new Map(ranking.folded ?? []);
  const judged = lines.map((line) => ({ ...line, is_left_out: folded.has(line.story_id), repeats: folded.get(line.story_id) }));
  const place = { unit, period, lines: withPending(judged, unit, period), hasOwnWords: Boolean(only.place || only.name) };
  const told = place.lines.filter((line) => !line.is_left_out);
  const rest = place.lines.filter((line) => line.is_left_out);
  const verdictOf = (line) => {
    const number = told.findIndex((other) => other.story_id === line.repeats) + 1;
    return number ? say("repeatsLine", number) : say(line.repeats ? "repeat" : "minor");
  };
  const row = (line, more) => topicRow({ ...line, ...more }, sparkDays, Math.max(...lines.map((one) => one.heat)), place);
  const foldedRows = h("ol", rest.map((line) => row(line, { verdict: verdictOf(line) })));
  const isFiltered = Object.keys({ ...contents.only, ...only }).length;
  return [
    h(
      "section.card",
      columns,
      h("ol", told.map((line, n) => row(line, { number: n + 1 }))),
      rest.length && h("details.folded", h("summary", say("folded", rest.length)), foldedRows),
    ),
    isFiltered && size > lines.length && hint(say("someOfFilter", lines.length, size), command(` --top ${size}`)),
  ];
}

function rankingAddress(unit, period, only) {
  const part = (key) => only[key] && encodeURIComponent(key === "category" ? only[key] : `${key}=${only[key]}`);
  return ["#", unit, period, ...FILTER_KEYS.map(part)].filter(Boolean).join("/");
}

// Two weeks, or as little as one while there is no more history.
function daysUpTo(last) {
  const first = earliest(shownDays[0], addDays(last, -6));
  return dayRange(latest(first, addDays(last, 1 - SPARK_DAYS)), last);
}

const volumeOf = (unit, period) => sum(daysOf(unit, period).map((day) => day.article_count));

function periodHeading(unit, period) {
  const volume = say("articles", volumeOf(unit, period));
  const narrowedTo = Object.entries(contents.only).map(([key, word]) => (key === "category" ? categoryName(word) : word));
  const kicker = (...words) => [say(...words), ...narrowedTo].join(" · ");
  if (unit === "day") return heading(kicker("dayKicker"), longDay(period), h("small", `${weekday(period)} · ${volume}`));
  const span = `${shortDay(period)} – ${shortDay(addDays(period, 6))}`;
  return heading(kicker("weekKicker", isoWeek(period)), span, h("small", `${addDays(period, 3).slice(0, 4)} · ${volume}`));
}

function pager(unit, period, asked, only) {
  const step = (name, mark, to) =>
    h(`a.${name}`, { id: name, href: to && rankingAddress(unit, to, only), tabindex: !to && "-1", "aria-label": say(name) }, mark);
  const [min, max] = [periods[unit][0], shownDays.at(-1)];
  const onchange = ({ target }) => {
    if (!target.value || !target.validity.valid) return;
    // Typing 18 passes through the 1st, which is no place to come back to.
    goTo(changedAddress({}, target.value), history.state.typedIn === "date", "date");
  };
  return h(
    "div.pager",
    step(
      "earlier",
      "‹",
      periods[unit].findLast((other) => other < period),
    ),
    h("input", { id: "date", type: "date", value: asked, min, max, onchange, "aria-label": say("goTo") }),
    step(
      "later",
      "›",
      periods[unit].find((other) => other > period),
    ),
  );
}

function volumeChart(unit, period, only) {
  const [all, length] = [periods[unit], PERIODS_CHARTED[unit]];
  const end = Math.min(all.length, Math.max(length, all.indexOf(period) + Math.ceil(length / 2)));
  const bars = all.slice(Math.max(0, end - length), end).map((day) => ({
    day,
    value: volumeOf(unit, day),
    href: rankingAddress(unit, day, only),
    state: [day === period && "current", daysOf(unit, day).some(isBad) && "bad"].filter(Boolean).join(" "),
  }));
  return bars.length > 2 && barChart(bars, say("volume"));
}

// Any place or name can be asked of a server. A file has only the rankings that it was written with.
function filters(unit, period, only) {
  const address = (change) => rankingAddress(unit, period, { ...only, ...change });
  const categories = (listingsOfPeriod.get(`${unit}/${period}`) ?? []).map((one) => one.category).filter(Boolean);
  const choice = (category) =>
    h("a", { href: address({ category }), "aria-current": category === only.category && "true" }, categoryName(category));
  const changing = (key) => (event) => goFromField(event.target, (word) => changedAddress({ [key]: word }));
  const field = (key) =>
    h("input", {
      id: `only-${key}`,
      type: "search",
      value: only[key],
      placeholder: say(`${key}Field`),
      "aria-label": say(`${key}Field`),
      onchange: changing(key),
    });
  const option = (value, name) => h("option", { value, selected: value === only.outlet_class }, name);
  const classField = h(
    "select",
    { id: "only-outlet_class", "aria-label": say("outletClassField"), onchange: changing("outlet_class") },
    option("", say("outletClassField")),
    Object.entries(contents.outlet_classes).map(([value, names]) => option(value, names[locale === "zh-CN" ? 0 : 1])),
  );
  const choices = categories.length && [undefined, ...categories].map(choice);
  return (choices || contents.is_served) && h("p.filter", choices, contents.is_served && [...["place", "name"].map(field), classField]);
}

// An address may give a bundled category by its Chinese name.
function listedCategory(unit, period, word) {
  const listed = (listingsOfPeriod.get(`${unit}/${period}`) ?? []).map((one) => one.category);
  return listed.includes(word) ? word : ([...CHINESE_CATEGORIES].find(([, name]) => name === word)?.[0] ?? word);
}

const categoryName = (category) => (category ? (locale === "zh-CN" && (CHINESE_CATEGORIES.get(category) ?? CHINESE_CLASSES.get(category))) || category : say("all"));

function topicRow(topic, sparkDays, hottest, place) {
  return h(
    topic.number <= 3 ? "li.topic.leading" : "li.topic",
    h("span.rank", String(topic.number ?? "·")),
    h(
      "div.about",
      h("h2", h("a", { href: `#/story/${topic.story_id}` }, topic.headline)),
      summaryOf(topic.summary),
      h(
        "p.facts",
        deskMarks(topic),
        h(`span.trend.${topic.trend}`, `${TREND_MARKS[topic.trend]} ${say(topic.trend)}`),
        [topic.category && categoryName(topic.category), topic.is_routine && say("routine"), topic.verdict].map((tag) => tag && h("span.tag", tag)),
        topic.is_breaking && h("span.trend.rising", say("breaking")),
        modelMark(topic),
        boardMark(topic),
        counts(topic, "article", "original", "source"),
      ),
      keywords(topic),
      !contents.is_served && place.unit && lineControls(topic, place),
    ),
    sparkline(heatOn(stories.get(topic.story_id), sparkDays)),
    h("div.heat", topic.heat.toFixed(1), h("span.meter", { "--share": topic.heat / hottest })),
    contents.is_served && place.unit && lineControls(topic, place),
  );
}
