// A story's timeline, latest first: its events, their articles, and the reprints folded under each.

const TEXTS_UNFOLDED = 4;
const SOURCES_LISTED = 10;

function storyView(id = "") {
  const story = findStory(id);
  if (!story) return /^[0-9a-f]{16}$/.test(id) ? notHere(id, `redian story ${id}`) : empty(say("noMatch"));
  const listed = articlesOf(story);
  const command = h("code", `redian story ${story.story_id} --all`);
  return [
    h("div.top", heading([say("story"), story.category && ` · ${story.category}`], story.headline)),
    h("p.facts", h("span", storySpan(story)), counts(story, "event", "article", "original", "source")),
    keywords(story),
    listed.length < story.article_count && h("p.notice", say("abridged", listed.length, story.article_count), " ", command),
    h(
      "div.split",
      h("section.card.padded", h("h2.label", say("timeline")), timeline(story)),
      h("aside", h("section.card.padded", h("h2.label", say("heatByDay")), heatChart(story)), sourceShares(listed)),
    ),
  ];
}

const storySpan = (story) => [...new Set([story.first_day, story.last_day])].map(longDay).join(" – ");

function heatChart(story) {
  const first = latest(earliest(story.first_day, addDays(story.last_day, -6)), contents.since);
  const span = dayRange(first, latest(first, story.last_day));
  const bars = heatOn(story, span).map((value, n) => ({
    day: span[n],
    value,
    href: value && `#/day/${span[n]}`,
    state: value && "current",
  }));
  return barChart(bars, say("heat"));
}

function sourceShares(listed) {
  const shares = [...groupBy(listed, (article) => article.source)].sort((a, b) => b[1].length - a[1].length);
  const rows = shares.slice(0, SOURCES_LISTED).map(([source, own]) => {
    const meter = h("span.meter", { "--share": own.length / shares[0][1].length });
    return h("li", h("span", source), h("b", String(own.length)), meter);
  });
  return rows.length && h("section.card.padded", h("h2.label", say("bySource")), h("ul.shares", rows));
}

// A story whose articles the page has no room for still has the headlines that it was ranked under.
function timeline(story) {
  const own = eventsOfStory.get(story.story_id);
  const ranked = topicsOfStory.get(story.story_id).filter((topic) => topic.kind === "day");
  const byDay = own ? groupBy(own, (event) => event.day) : groupBy(ranked.reverse(), (topic) => topic.period);
  const entry = (row) => (own ? eventEntry(row) : headed(row));
  return h("ol", [...byDay].map(([day, rows]) => dayEntry(story, day, rows.map(entry))));
}

function dayEntry(story, day, children) {
  const topic = topicsOfPeriod.get(`day/${day}`)?.find((other) => other.story_id === story.story_id);
  const rank = topic && h("a", { href: `#/day/${day}` }, say("ranked", topic.rank));
  return h("li.day", h("p.when", h("time", { datetime: day }, shortDay(day)), rank), h("div.events", children));
}

function eventEntry(event) {
  const own = articlesOfEvent.get(event.event_id);
  if (event.article_count === 1) {
    const facts = h("p.facts", h("time", own[0].clock), h("span.source", own[0].source), reprintMark(own[0]));
    return h("div.event", h("h3", originalLink(own[0], event.headline)), facts);
  }
  const texts = [...groupBy(own, (article) => article.duplicate_group_id).values()];
  const [shown, folded] = [texts.slice(0, TEXTS_UNFOLDED), texts.slice(TEXTS_UNFOLDED)];
  const more = h("details", h("summary", say("more", folded.flat().length)), h("ul", folded.map(textEntry)));
  return headed(event, h("ul", shown.map(textEntry)), folded.length && more);
}

const headed = (row, ...children) =>
  h("div.event", h("h3", row.headline), h("p.facts", counts(row, "article", "source")), children);

function reprintMark(article) {
  const original = articles.get(article.duplicate_group_id);
  if (original === article) return null;
  return h("span.tag", original ? originalLink(original, say("reprintOf", original.source)) : say("reprint"));
}

function textEntry([first, ...reprints]) {
  const sources = [...new Set(reprints.map((reprint) => reprint.source))].join(", ");
  const summary = h("summary", `${say("reprints", reprints.length)} · ${sources}`);
  return h(
    "li.article",
    articleLine(first, reprintMark(first)),
    reprints.length && h("details.reprints", summary, reprints.map((reprint) => articleLine(reprint))),
  );
}

function articleLine(article, mark) {
  const about = h("span", originalLink(article, article.title), " ", h("span.source", article.source), " ", mark);
  return h("p.line", h("time", article.clock), about);
}
