// The last hours and the boards.

const DEFAULT_HOURS = 3;
const WATCHED_ENTRIES_SHOWN = 20;

const searchedIn = groupBy(unpack(contents.searched), (row) => `${row.unit}/${row.period}`);
const entriesOfList = groupBy(unpack(contents.watched_entries), (row) => row.watchlist);

const localTime = (instant) =>
  new Date(instant).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23", timeZone: contents.zone });

function hoursView(asked) {
  const withCount = (count) => contents.hours.find((one) => one.count === Number(count));
  const chosen = withCount(asked) ?? withCount(DEFAULT_HOURS);
  if (!chosen) return empty(say("nothingTimed"));
  const lines = unpack(chosen.lines).map((line) => ({ ...line, summary: line.summary ? [[line.summary]] : [] }));
  const folded = lines.filter((line) => line.is_minor || line.repeats).map((line) => [line.story_id, line.repeats]);
  const choice = ({ count }) =>
    h("a", { href: `#/hours/${count}`, "aria-current": count === chosen.count && "true" }, say("hourCount", count));
  const kicker = [say("hoursKicker"), ...Object.values(contents.only)].join(" · ");
  return [
    h("div.top", heading(kicker, say("hourCount", chosen.count), h("small", say("upTo", localTime(chosen.now))))),
    h("p.query", say("hoursHint")),
    chosen.untimed && h("p.notice", say("untimed", chosen.untimed)),
    h("p.filter", contents.hours.map(choice)),
    rankingCard({ lines, size: lines.length, folded }, {}, daysUpTo(chosen.now.slice(0, 10)), {}),
  ];
}

const placesOf = (row) => row.board_names.map((name, n) => h("span.tag.board", say("onBoard", name, row.board_ranks[n])));

// A place was earned by one headline, which is its row's title. A view in other words may tell another turn of the story.
function boardMark(line) {
  const row = searchedIn.get(`${line.unit}/${line.period}`)?.find((one) => one.story_id === line.story_id && one.title === line.headline);
  return row && placesOf(row)[0];
}

function entriesCard(label, rows) {
  const entry = (row) => h("li.milestone.entry", h("p", row.day ? shortDay(row.day) : say("boardCount", row.board_names.length)), h("p", row.title, " ", placesOf(row).map((place) => [place, " "])));
  return rows.length && h("section.card.padded", h("h2.label", say(label)), h("ol", rows.map(entry)));
}

function unreportedCard(unit, period) {
  const rows = (searchedIn.get(`${unit}/${period}`) ?? []).filter((row) => !row.story_id);
  return entriesCard("unreported", rows);
}

function watchedEntriesCard(name, day) {
  const rows = (entriesOfList.get(name) ?? []).filter((row) => !day || row.day === day);
  return entriesCard("watchedEntries", rows.slice(0, WATCHED_ENTRIES_SHOWN));
}

function whoWasFirst({ onBoards }) {
  if (!onBoards) return null;
  const seen = say("firstSeen", onBoards.board_name, localTime(onBoards.first_seen), onBoards.title);
  return h("p.boards", h("b", say(`${onBoards.who_was_first}First`)), " · ", seen);
}
