// A day's or a week's hot topics.

const SPARK_DAYS = 14;
const PERIODS_CHARTED = { day: 45, week: 26 };
const TREND_MARKS = { new: "★", rising: "▲", continuing: "●", fading: "▼" };

function rankingView(kind, asked = latestDay, category) {
  if (!latestDay) return empty(say("nothingPublished"));
  if (!isDay(asked)) return rankingView(kind);
  const period = kind === "week" ? mondayOf(asked) : asked;
  const top = h("div.top", periodHeading(kind, period), pager(kind, period, asked));
  const command = `redian hot --${kind} ${period}`;
  if (!periods[kind].includes(period)) {
    const isLeftOut = period < contents.since || period > contents.until;
    return [top, isLeftOut ? notHere(period, command) : empty(say("nothingRanked"))];
  }
  const [ranked, ownDays] = [topicsOfPeriod.get(`${kind}/${period}`) ?? [], daysOf(kind, period)];
  const sparkDays = daysUpTo(ownDays.at(-1).day);
  const chosen = ranked.filter((topic) => (category ? topic.category === category : topic.rank <= contents.limits.top));
  const inCategory = category && chosen[0]?.in_category;
  const failed = [...new Set(ownDays.flatMap((day) => failedOn.get(day.day) ?? []).map((row) => row.source))];
  const columns = h("div.columns", h("span", say("lastDays", sparkDays.length)), h("span", say("heat")));
  return [
    top,
    volumeChart(kind, period),
    ownDays.filter(isBad).map((day) => h("p.notice.bad", say("distrust", day.day, say(day.status)), " ", day.findings)),
    (ranked.length ? ranked : ownDays).some((row) => row.is_partial) && h("p.notice", say("isPartial")),
    failed.length && h("p.notice.failed", h("a", { href: "#/health" }, say("sourcesFailed", failed.join(", ")))),
    categoryFilter(ranked, `#/${kind}/${period}`, category),
    chosen.length
      ? h(
          "section.card",
          columns,
          h(
            "ol",
            chosen.map((topic) => topicRow(topic, sparkDays, ranked[0].heat)),
          ),
        )
      : empty(say("nothingRanked")),
    inCategory > chosen.length &&
      hint(
        say("someOfCategory", chosen.length, inCategory),
        `${command} --top ${inCategory} --category ${shellWord(category)}`,
      ),
  ];
}

// Two weeks, or as little as one while there is no more history.
function daysUpTo(last) {
  const first = earliest(shownDays[0], addDays(last, -6));
  return dayRange(latest(first, addDays(last, 1 - SPARK_DAYS)), last);
}

const volumeOf = (kind, period) => sum(daysOf(kind, period).map((day) => day.article_count));

function periodHeading(kind, period) {
  const volume = say("articles", volumeOf(kind, period));
  if (kind === "day") return heading(say("dayKicker"), longDay(period), h("small", `${weekday(period)} · ${volume}`));
  const span = `${shortDay(period)} – ${shortDay(addDays(period, 6))}`;
  return heading(say("weekKicker", isoWeek(period)), span, h("small", `${addDays(period, 3).slice(0, 4)} · ${volume}`));
}

function pager(kind, period, asked) {
  const step = (name, mark, to) =>
    h(`a.${name}`, { id: name, href: to && `#/${kind}/${to}`, tabindex: !to && "-1", "aria-label": say(name) }, mark);
  const [min, max] = [periods[kind][0], shownDays.at(-1)];
  const onchange = ({ target }) => {
    if (!target.value || !target.validity.valid) return;
    // Typing 18 passes through the 1st, which is no place to come back to.
    moveTo(`#/${route()[0]}/${target.value}`, history.state.typedIn === "date", "date");
  };
  return h(
    "div.pager",
    step(
      "earlier",
      "‹",
      periods[kind].findLast((other) => other < period),
    ),
    h("input", { id: "date", type: "date", value: asked, min, max, onchange, "aria-label": say("goTo") }),
    step(
      "later",
      "›",
      periods[kind].find((other) => other > period),
    ),
  );
}

function volumeChart(kind, period) {
  const [all, length] = [periods[kind], PERIODS_CHARTED[kind]];
  const end = Math.min(all.length, Math.max(length, all.indexOf(period) + Math.ceil(length / 2)));
  const bars = all.slice(Math.max(0, end - length), end).map((day) => ({
    day,
    value: volumeOf(kind, day),
    href: `#/${kind}/${day}`,
    state: [day === period && "current", daysOf(kind, day).some(isBad) && "bad"].filter(Boolean).join(" "),
  }));
  return bars.length > 2 && barChart(bars, say("volume"));
}

function categoryFilter(ranked, route, current) {
  const names = [...new Set(ranked.map((topic) => topic.category))].filter(Boolean);
  const choice = (name, href) => h("a", { href, "aria-current": name === current && "true" }, name ?? say("all"));
  const choices = names.map((name) => choice(name, `${route}/${encodeURIComponent(name)}`));
  return names.length && h("p.filter", choice(undefined, route), choices);
}

function topicRow(topic, sparkDays, hottest) {
  return h(
    topic.rank <= 3 ? "li.topic.leading" : "li.topic",
    h("span.rank", String(topic.rank)),
    h(
      "div.about",
      h("h2", h("a", { href: `#/story/${topic.story_id}` }, topic.headline)),
      h(
        "p.facts",
        h(`span.trend.${topic.trend}`, `${TREND_MARKS[topic.trend]} ${say(topic.trend)}`),
        [topic.category, topic.is_routine && say("routine")].map((tag) => tag && h("span.tag", tag)),
        counts(topic, "article", "original", "source"),
      ),
      keywords(topic),
    ),
    sparkline(heatOn(stories.get(topic.story_id), sparkDays)),
    h("div.heat", topic.heat.toFixed(1), h("span.meter", { "--share": topic.heat / hottest })),
  );
}
