// A watchlist: the articles about its subject by day, and its stories, either of one day or of all.

const WATCHED_DAYS_CHARTED = 92;
const SURGES_NAMED = 10;

const watchedOf = groupBy(unpack(contents.watched), (row) => row.watchlist);
const countsOf = groupBy(unpack(contents.watchlist_days), (row) => row.watchlist);

// After the list's name, an address may have a day, and `negative` or `articles` with an offset.
function watchlistView(asked, ...parts) {
  const day = !["negative", "articles"].includes(parts[0]) && parts[0];
  const listing = parts.find((part) => part === "negative" || (part === "articles" && contents.is_served));
  const offset = /^\d{1,9}$/.test(parts.at(-1)) ? Number(parts.at(-1)) : 0;
  const list = watchlists.get(asked ?? [...watchlists.keys()][0]);
  if (!list && !asked) return empty(say("noWatchlists"));
  if (!list && !contents.watchlist && !Object.keys(contents.only).length) return empty(say("noSuchWatchlist", asked));
  if (!list) return notHere(asked, `redian hot --watchlist ${shellWord(asked)}`);
  if (day && !isDay(day)) return noSuchPeriod("day", day);
  const name = list.watchlist;
  const addressOf = (other, ...more) => ["#/watch", encodeURIComponent(other), ...more].filter(Boolean).join("/");
  const address = (other, chosen) => addressOf(other, chosen, listing);
  const pill = (key, href, isCurrent) => h(`a.${key}`, { href, "aria-current": isCurrent && "true" }, say(key));
  const kinds = [
    pill("watchedStories", addressOf(name, day), !listing),
    pill("watchedNegative", addressOf(name, day, "negative"), listing === "negative"),
    contents.is_served && pill("watchedArticles", addressOf(name, day, "articles"), listing === "articles"),
  ];
  const isChosen = (row) => !day || row.day === day;
  const [byDay, held] = [countsOf.get(name) ?? [], watchedOf.get(name) ?? []];
  const total = sum(byDay.filter(isChosen).map((row) => row.article_count));
  const passing = sum(byDay.filter(isChosen).map((row) => row.passing_count));
  const surges = byDay.filter((row) => row.is_surge && isChosen(row)).slice(-SURGES_NAMED);
  const surgeLink = (row, place) => [place && ", ", h("a", { href: address(name, row.day) }, shortDay(row.day))];
  const bars = byDay.slice(-WATCHED_DAYS_CHARTED).map((row) => ({
    day: row.day,
    value: row.article_count,
    href: address(name, row.day),
    state: [row.day === day && "current", row.is_surge && "surge"].filter(Boolean).join(" "),
  }));
  const choice = (other) => h("a", { href: address(other), "aria-current": other === name && "true" }, watchlists.get(other).title);
  const rows = [...groupBy(held.filter(isChosen), (row) => row.story_id).values()];
  const command = `redian hot --watchlist ${shellWord(name)} --day ${day || held.at(-1)?.day}`;
  const top = [
    watchlists.size > 1 && h("p.filter", [...watchlists.keys()].map(choice)),
    h("div.top", heading(say("watchKicker"), list.title, day && ` · ${longDay(day)}`, h("small", say("articles", total), passing && ` · ${say("inPassing", passing)}`))),
    h("p.query", h("code", list.query)),
    bars.length > 1 && barChart(bars, say("volume")),
    surges.length && h("p.notice.surges", say("surgeDays"), surges.map(surgeLink)),
    h("p.filter", kinds, day && h("a", { href: address(name) }, say("allDays"))),
  ];
  if (listing && !contents.is_served) return [top, heldNegativeCard(name, day)];
  if (listing) return [top, mentionsCard(name, day, listing === "negative", offset, (to) => addressOf(name, day, listing, to))];
  return [
    top,
    rows.length && watchedCard(rows, day),
    watchedEntriesCard(name, day),
    !total && empty(say("nothingWatched"), " ", commandCode(searchCommand(list.query))),
    held.length === contents.limits.watched && (!day || day <= held.at(-1).day) && hint(say("someWatched"), command),
  ];
}

const totalOf = (rows, column) => sum(rows.map((row) => row[column]));

// Titles count first, so that news which is first of all about the subject leads.
const byMatches = (a, b) =>
  totalOf(b, "title_count") - totalOf(a, "title_count") || totalOf(b, "article_count") - totalOf(a, "article_count");

// A story has the line of its weightiest day, and its curve ends on the last day that is shown.
// An editor's corrections of one day show only when that day is chosen.
function watchedLine(own, day) {
  const weightiest = own.find((row) => row.is_weightiest) ?? own[0];
  const best = day ? weightiest : { ...weightiest, ...weightiest.unedited, is_pinned: false, is_left_out: false };
  const line = lineOf(best.story_id, "day", best.day);
  const summary = best.summary === null ? line.summary : best.summary ? [[best.summary]] : [];
  return { ...best, headline: best.headline ?? line.headline, summary, own };
}

function watchedCard(rows, day) {
  const lines = rows.sort(byMatches).map((own) => watchedLine(own, day)).sort((a, b) => b.is_pinned - a.is_pinned);
  const place = day && { unit: "day", period: day, lines: withPending(lines, "day", day), hasOwnWords: true };
  return h("section.card", h("ol", (place ? place.lines : lines).map((line) => watchedRow(line, place))));
}

function watchedRow(line, place) {
  const { story_id, headline, summary, own } = line;
  const { curve, curveSince } = stories.get(story_id);
  const shown = { story_id, first_day: own.at(-1).day, last_day: own[0].day, curve, curveSince };
  const negatives = totalOf(own, "negative_count");
  const marks = [deskMarks(line), line.is_left_out && h("span.tag", say("leftOut")), modelMark(line)];
  const facts = [marks, h("span", say("matches", totalOf(own, "article_count"))), negatives && h("b.rising", say("negatives", negatives))];
  const evidence = own.find((row) => row.evidence)?.evidence;
  const isShown = !evidence || [headline, ...summary.map(([text]) => text)].join("").includes(evidence);
  const row = resultRow(shown, headline, isShown ? [] : [say("evidence", evidence)], facts, summary);
  return fill(row, [place && lineControls(line, place)]);
}
