// The desk's corrections, newest first: who made each, when and why, and what it says.

function correctionsView() {
  const top = h("div.top", heading(say("correctionsKicker"), say("corrections"), desk.total && h("small", say("correctionCount", desk.total))));
  if (!desk.rows) return [top, desk.failure ? empty(desk.failure) : loading()];
  const showOlder = () => ((desk.wanted += CORRECTIONS_ASKED), refreshDesk().catch(() => undefined));
  return [
    top,
    desk.rows.length ? h("section.card", h("ol", desk.rows.map(correctionRow))) : empty(say("noCorrections")),
    desk.rows.length < desk.total && h("p.list-foot", deskButton(".older", say("showOlder"), showOlder)),
    h("p.list-foot", say("fileCorrections")),
  ];
}

function correctionRow(row) {
  const [entry] = [row.correction[row.action]].flat();
  const period = entry?.day ? h("a", { href: `#/day/${entry.day}` }, longDay(entry.day)) : entry?.week && h("span", entry.week);
  return h(
    isInForce(row) ? "li.correction" : "li.correction.is-undone",
    h(
      "div",
      h("p.facts", h("b.deed", say(`did ${row.action}`)), period, !row.is_published && pendingMark()),
      row.headline && h("h2", h("a", { href: row.story_id && `#/story/${row.story_id}` }, row.headline)),
      whatChanged(row).filter((text) => text !== row.headline).map((text) => h("p.what", text)),
      h("p.facts", h("span", `${row.made_by} · ${localTime(row.made_at)}`), row.why && h("q", row.why)),
      row.undone_at && h("p.facts", say("undoneBy", row.undone_by, localTime(row.undone_at))),
    ),
    undoButton(row),
  );
}

// Says in words what a correction gives, beyond its kind, its story and its period.
function whatChanged({ action, correction, story_id }) {
  // Once two stories are merged, the other's id leads to this very story, whose headline would say nothing.
  const storyName = (id) => (findStory(id)?.story_id !== story_id && findStory(id)?.headline) || id;
  const articleName = (id) => articles.get(id)?.title ?? id;
  const verdicts = ([list, own]) => Object.entries(own).map(([id, verdict]) => `${watchlists.get(list)?.title ?? list} · ${verdictName(verdict)}: ${articleName(id)}`);
  const tellers = {
    edit: (lines) => lines.flatMap((line) => [line.article && say("titleOfArticle", articleName(line.article)), line.headline, line.summary]),
    rename: (names) => Object.values(names).flat().map((name) => name.headline ?? name),
    fold: (lines) => lines.map((line) => say("foldedInto", storyName(line.into))),
    merge: (lines) => lines.flat().filter((id) => id !== story_id).map((id) => say("mergedWith", storyName(id))),
    split: (lines) => lines.flatMap((line) => line.articles ?? line).map(articleName),
    take_down: (ids) => ids,
    spare: (ids) => ids.map(articleName),
    mentions: (lists) => Object.entries(lists).flatMap(verdicts),
  };
  return (tellers[action]?.(correction[action]) ?? []).filter(Boolean);
}
