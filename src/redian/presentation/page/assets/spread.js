// How a story spread: a lane for each source, with a dot for its originals and a ring for its reprints.

function spreadChart(story) {
  const rows = spreadOfStory.get(story.story_id);
  if (!rows) return null;
  const length = daysBetween(story.first_day, story.last_day) + 1;
  const isHourly = length <= contents.hourly_days;
  const peak = Math.max(4, ...rows.map((row) => row.originals + row.reprints));

  // The ring's area is that of both kinds, so that it goes around the dot.
  function dots(row) {
    const isUntimed = isHourly && row.hour === null;
    const at = (daysBetween(story.first_day, row.day) + ((row.hour ?? 11.5) + 0.5) / 24) / length;
    const hour = isUntimed ? `(${say("unknownTime")})` : isHourly ? `${row.hour}:00–${row.hour + 1}:00` : "";
    const title = `${shortDay(row.day)} ${hour} · ${say("originals", row.originals)} · ${say("reprints", row.reprints)}`;
    const dot = (role, count, more) =>
      h(`i.dot.${role}${isUntimed ? ".untimed" : ""}`, {
        title,
        "--at": at,
        "--size": `${more + 16 * Math.sqrt(count / peak)}px`,
      });
    return [
      row.reprints && dot("reprint", row.originals + row.reprints, 7),
      row.originals && dot("original", row.originals, 3),
    ];
  }

  const lanes = [...groupBy(rows, (row) => row.source)].map(([source, own]) => {
    const totals = ["originals", "reprints"].map((role) => sum(own.map((row) => row[role])));
    return h(
      "li.lane",
      h("span", outletName(source) ?? say("otherSources")),
      h("span.track", own.map(dots)),
      h("span", totals.join(" + ")),
    );
  });
  const key = h(
    "p.legend",
    ["original", "reprint"].map((role) => h("span", h(`i.dot.${role}`), say(role))),
  );
  const ends = [
    [story.first_day, " 00:00"],
    [story.last_day, " 24:00"],
  ].map(([day, clock]) => h("span", shortDay(day), isHourly && clock));
  return h(
    "figure.spread",
    h("div", h("h2.label", say("spread")), key),
    h("ul", lanes),
    h("div.lane", h("span"), h("figcaption", ends)),
  );
}
