// The embedded tables, and their indexes. A day is its ISO text, and is reckoned in UTC so that no zone shifts it.

const contents = JSON.parse(document.getElementById("contents").textContent);

function unpack([names, ...rows]) {
  return rows.map((values) => {
    const row = {};
    names.forEach((name, place) => (row[name] = values[place]));
    return row;
  });
}

function groupBy(rows, key) {
  const groups = new Map();
  for (const row of rows) groups.get(key(row))?.push(row) ?? groups.set(key(row), [row]);
  return groups;
}

const indexBy = (rows, column) => new Map(rows.map((row) => [row[column], row]));
const sum = (values) => values.reduce((total, value) => total + value, 0);

const DAY_MS = 86400000;
const addDays = (day, count) => new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY_MS;
const dayRange = (first, last) => Array.from({ length: daysBetween(first, last) + 1 }, (_, n) => addDays(first, n));
const mondayOf = (day) => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
const isoWeek = (monday) => 1 + Math.floor(daysBetween(addDays(monday, 3).slice(0, 4), addDays(monday, 3)) / 7);
const earliest = (...days) => days.sort()[0];
const latest = (...days) => days.sort().at(-1);

const days = indexBy(unpack(contents.days), "day");
const outletNames = new Map(Object.entries(contents.outlet_names));
const outletName = (source) => outletNames.get(source) ?? source;
const topics = unpack(contents.topics);
const watchlists = indexBy(unpack(contents.watchlists), "watchlist");
const failedOn = groupBy(unpack(contents.failed), (row) => row.day);
const partialWeeks = indexBy(unpack(contents.partial_weeks), "week_start");
const listingsOfPeriod = groupBy(unpack(contents.listings), (listing) => `${listing.unit}/${listing.period}`);
const topicsOfStory = groupBy(topics, (topic) => topic.story_id);

// A view of a day or a week shows this line, and never the story itself, whose wording follows later news.
const lineOf = (storyId, unit, period) =>
  topicsOfStory.get(storyId)?.find((topic) => topic.unit === unit && topic.period === period);

const [stories, events, articles] = [new Map(), new Map(), new Map()];
const [eventsOfStory, articlesOfEvent, spreadOfStory, milestonesOfStory] = [new Map(), new Map(), new Map(), new Map()];

// Takes in stories with all that belongs to them: first the page's own, and later any from the server.
function hold(tables) {
  const add = (index, entries) => entries.forEach((value, key) => index.set(key, value));
  const [newStories, newEvents, newArticles] = [tables.stories, tables.events, tables.articles].map(unpack);
  const linked = indexBy(unpack(tables.sentences), "story_id");
  const onBoards = indexBy(unpack(tables.first_on_boards), "story_id");
  const courses = indexBy(unpack(tables.courses), "story_id");
  const [responses, classes] = [tables.responses, tables.classes].map((rows) => groupBy(unpack(rows), (row) => row.story_id));
  for (const story of newStories) {
    // A ranking from the server has no reports, so a story keeps the one that it has.
    const known = stories.get(story.story_id);
    story.course = courses.get(story.story_id) ?? known?.course;
    story.responses = responses.get(story.story_id) ?? known?.responses;
    story.classes = classes.get(story.story_id) ?? known?.classes;
    story.onBoards = onBoards.get(story.story_id);
    story.curveSince = tables.curves_since;
    story.sentences = linked.get(story.story_id)?.summary ?? (story.summary ? [[story.summary]] : []);
  }
  add(stories, indexBy(newStories, "story_id"));
  add(events, indexBy(newEvents, "event_id"));
  add(articles, indexBy(newArticles, "article_id"));
  add(
    eventsOfStory,
    groupBy(newEvents, (event) => event.story_id),
  );
  add(
    articlesOfEvent,
    groupBy(newArticles, (article) => article.event_id),
  );
  add(
    spreadOfStory,
    groupBy(unpack(tables.spread), (row) => row.story_id),
  );
  add(
    milestonesOfStory,
    groupBy(unpack(tables.milestones), (row) => row.story_id),
  );
  return newStories;
}

hold(contents);

const shownDays = [...days.keys()].filter((day) => day >= contents.since && day <= contents.until);
const periods = { day: shownDays, week: [...new Set(shownDays.map(mondayOf))] };

const isBad = (day) => !["ok", "partial"].includes(day.status);
// A browser would read 31 February as 3 March.
const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) > 0 && addDays(text, 0) === text;
const daysOf = (unit, period) =>
  dayRange(period, addDays(period, unit === "week" ? 6 : 0)).flatMap((day) => days.get(day) ?? []);
const articlesOf = (story) =>
  (eventsOfStory.get(story.story_id) ?? []).flatMap((event) => articlesOfEvent.get(event.event_id));

// A day that has only just begun is passed over, but not one that is empty because it failed.
const latestDay = shownDays.findLast((day) => days.get(day).article_count || isBad(days.get(day))) ?? shownDays.at(-1);

function heatOn(story, someDays) {
  const curve = new Map(story.curve);
  return someDays.map((day) => curve.get(daysBetween(story.curveSince, day)) ?? 0);
}

// By its own id, one that merged into it, or that of an article or event.
function findStory(id) {
  const own = stories.get(id) ?? stories.get(events.get(articles.get(id)?.event_id)?.story_id);
  return own ?? [...stories.values()].find((story) => story.aliases.includes(id));
}
