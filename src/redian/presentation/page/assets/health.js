// The grid of sources by day.

const GRADES = {
  good: ["ok"],
  drift: ["slow", "no entries", "many rejects", "many fallbacks", "bad fields", "low volume"],
  bad: ["no links", "unavailable", "failed", "sources absent", "sources failed", "check failed"],
  quiet: ["no history", "forbidden", "partial"],
};
// So that a grade does not rest on colour alone.
const GRADE_MARKS = { drift: "!", bad: "×" };
const SOURCE_COUNTS = [
  "links_found",
  "fetched",
  "extracted_by_rule",
  "extracted_by_fallback",
  "rejected",
  "usual_articles",
];
const FEWEST_COLUMNS = 30;
const DAY_COUNTS = ["article_count", "sources_ok", "sources_failed"];

const gradeOf = (row) => Object.keys(GRADES).find((grade) => GRADES[grade].includes(row.status));

function healthView() {
  if (!latestDay) return empty(say("nothingPublished"));
  const last = shownDays.at(-1);
  const first = earliest(shownDays[0], addDays(last, 1 - FEWEST_COLUMNS));
  const span = dayRange(latest(first, addDays(last, 1 - contents.limits.health_days)), last);
  const sources = groupBy(unpack(contents.health), (row) => row.source);
  const detail = h("section.card.padded.detail", { "aria-live": "polite" }, say("healthHint"));
  const line = (name, byDay, columns) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      span.map((day) => h("td", cell(name, byDay.get(day), columns, detail))),
    );
  const grid = h(
    "table",
    h(
      "tr",
      h("th"),
      span.map((day) => h("th", { scope: "col" }, dayLabel(day))),
    ),
    line(say("wholeDay"), days, DAY_COUNTS),
    [...sources].map(([source, rows]) => line(source, indexBy(rows, "day"), SOURCE_COUNTS)),
  );
  const legend = Object.keys(GRADES).map((grade) => h("span", h(`i.cell.${grade}`, GRADE_MARKS[grade]), say(grade)));
  return [
    h("div.top", heading(say("lastDays", span.length), say("healthTitle")), h("p.legend", legend)),
    !sources.size && h("p.notice", say("noCrawls")),
    h("section.card.padded", h("div.grid", grid)),
    detail,
  ];
}

function dayLabel(day) {
  const number = Number(day.slice(8));
  return [h("b", [1, 11, 21].includes(number) && sayDay(day, { month: "short" })), String(number)];
}

function cell(name, row, columns, detail) {
  if (!row) return h("i.cell");
  const [title, grade] = [`${name} · ${longDay(row.day)} · ${say(row.status)}`, gradeOf(row)];
  const figure = (column) => h("div", h("dt", say(column)), h("dd", row[column]?.toLocaleString() ?? "–"));
  const onclick = () =>
    detail.replaceChildren(h("h2", title), h("dl", columns.map(figure)), h("p", row.message ?? row.findings));
  return h(`button.cell.${grade}`, { title, "aria-label": title, onclick }, GRADE_MARKS[grade]);
}
