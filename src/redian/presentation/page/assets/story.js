// A story: its milestones, how it began and spread, and its timeline, latest first, with the reprints folded under each article.

const TEXTS_UNFOLDED = 4;

function storyView(id = "") {
  if (!/^\w+$/.test(id)) return empty(say("noMatch"));
  let story = findStory(id);
  const isWhole = story && articlesOf(story).length >= story.article_count && story.first_day >= contents.texts_since;
  if (contents.is_served && !isWhole) {
    const reply = ask("story", id);
    if (!reply) return loading();
    if (reply.error && !story) return faultView(reply);
    if (!reply.error) story = reply.story ??= hold(reply)[0];
  }
  if (!story) return notHere(id, `redian story ${id}`);
  const listed = articlesOf(story);
  const [correcting, onchange] = corrections(story);
  return [
    h("div.top", heading([say("story"), story.category && ` · ${categoryName(story.category)}`], story.headline)),
    pendingNotes(story),
    summaryOf(story.sentences),
    h("p.facts", h("span", storySpan(story)), counts(story, "event", "article", "original", "source"), idOf(story.story_id)),
    courseOf(story),
    keywords(story),
    storyNames(story),
    milestones(story),
    responses(story),
    carriers(story),
    h("section.card.padded", firstArticle(story), spreadChart(story)),
    listed.length < story.article_count &&
      hint(say("abridged", listed.length, story.article_count), `redian story ${story.story_id} --all`),
    h(
      "div.split",
      h("section.card.padded.timeline", { onchange }, h("h2.label", say("timeline")), timeline(story)),
      h("aside", h("section.card.padded", h("h2.label", say("heatByDay")), heatChart(story)), correcting),
    ),
  ];
}

const idOf = (id) => h("code.id", id);

function firstArticle(story) {
  const article = articles.get(story.first_id);
  const when = `${longDay(story.first_day)} ${story.first_clock ?? `(${say("unknownTime")})`}`;
  return h(
    "div.first",
    h("h2.label", say("firstPublished")),
    h("p", story.first_source && [h("b", outletName(story.first_source)), " · "], when),
    article && h("p", originalLink(article, article.title)),
    whoWasFirst(story),
  );
}

const storySpan = (story) => [...new Set([story.first_day, story.last_day])].map(longDay).join(" – ");

function heatChart(story) {
  const span = dayRange(earliest(story.first_day, addDays(story.last_day, -6)), story.last_day);
  const bars = heatOn(story, span).map((value, n) => ({
    day: span[n],
    value,
    href: value && !contents.watchlist && `#/day/${span[n]}`,
    state: value && "current",
  }));
  return barChart(bars, say("heat"));
}

// A story whose articles the page has no room for still has the headlines that it was ranked under.
function timeline(story) {
  const own = eventsOfStory.get(story.story_id);
  const ranked = (topicsOfStory.get(story.story_id) ?? []).filter((topic) => topic.unit === "day");
  const byDay = own ? groupBy(own, (event) => event.day) : groupBy(ranked.reverse(), (topic) => topic.period);
  const entry = (row) => (own ? eventEntry(row) : headed(row));
  return h(
    "ol",
    [...byDay].map(([day, rows]) => dayEntry(story, day, rows.map(entry))),
  );
}

function dayEntry(story, day, children) {
  const topic = lineOf(story.story_id, "day", day);
  const rank = topic?.rank && h("a", { href: `#/day/${day}` }, say("ranked", topic.rank));
  return h("li.day", h("p.when", h("time", { datetime: day }, shortDay(day)), rank), h("div.events", children));
}

function eventEntry(event) {
  const own = articlesOfEvent.get(event.event_id);
  if (event.article_count === 1) {
    const [only] = own;
    const facts = [clockOf(only.clock), h("span.source", outletName(only.source)), reprintMark(only), idOf(only.article_id)];
    return h("div.event", h("h3", picker(only), originalLink(only, event.headline)), h("p.facts", facts));
  }
  const texts = [...groupBy(own, (article) => article.duplicate_group_id).values()];
  const [shown, folded] = [texts.slice(0, TEXTS_UNFOLDED), texts.slice(TEXTS_UNFOLDED)];
  const more = h("details", h("summary", say("more", folded.flat().length)), h("ul", folded.map(textEntry)));
  // A box for the event would tick only some of its articles if the page has no room for them all.
  const pick = own.length === event.article_count && eventPicker();
  return headed(event, pick, h("ul", shown.map(textEntry)), folded.length && more);
}

const headed = (row, pick, ...children) =>
  h("div.event", h("h3", pick, row.headline), h("p.facts", modelMark(row), counts(row, "article", "source")), children);

function reprintMark(article) {
  const original = articles.get(article.duplicate_group_id);
  if (original === article) return null;
  return h("span.tag", original ? originalLink(original, say("reprintOf", outletName(original.source))) : say("reprint"));
}

function textEntry([first, ...reprints]) {
  const sources = [...new Set(reprints.map((reprint) => outletName(reprint.source)))].join(", ");
  const summary = h("summary", `${say("reprints", reprints.length)} · ${sources}`);
  return h(
    "li.article",
    articleLine(first, reprintMark(first)),
    reprints.length &&
      h(
        "details.reprints",
        summary,
        reprints.map((reprint) => articleLine(reprint)),
      ),
  );
}

function articleLine(article, mark) {
  const facts = [h("span.source", outletName(article.source)), " ", mark, " ", idOf(article.article_id)];
  const about = h("span", picker(article), originalLink(article, article.title), " ", facts);
  return h("p.line", clockOf(article.clock), about);
}
