// A watchlist's articles: its bad news, or all, those that name its subject in passing too. An editor sets the verdict on each.

const MENTION_VERDICTS = ["negative", "neutral", "positive", "passing"];

const negativeOf = groupBy(unpack(contents.watched_negative), (row) => row.watchlist);

Object.assign(WORDS, {
  watchedNegative: ["负面报道", "Bad news"],
  noNegative: ["没有发现负面报道。股价的日常涨跌不算在内。", "No bad news was found. Everyday moves of a share price do not count."],
  someNegative: ["本页只有全部日期中最严重的 {0} 篇。完整列表：", "This page holds only the {0} gravest articles of all its days. For every one:"],
  graver: ["上一页", "Previous"],
  slighter: ["下一页", "Next"],
  ordinaryMove: ["股价日常波动", "everyday share move"],
  concern: ["类别", "Concern"],
  severity: ["程度", "Severity"],
});

const gradeName = (names, key) => names[key][locale === "zh-CN" ? 0 : 1];

// A verdict is a word, or else the concern and the severity of bad news.
const verdictName = (verdict) =>
  verdict.concern ? `${gradeName(contents.severities, verdict.severity)} · ${gradeName(contents.concerns, verdict.concern)}` : say(verdict);

// The reason that goes with the next verdict.
let mentionWhy = "";

// A page that is a file has no server to ask, so it holds each list's gravest articles.
function heldNegativeCard(watchlist, day) {
  const held = negativeOf.get(watchlist) ?? [];
  const rows = held.filter((row) => !day || row.day === day);
  const isCut = held.length === contents.limits.negative;
  const first = day || latest(shownDays[0], addDays(contents.until, -365));
  const command = `redian report report.xlsx --watchlist ${shellWord(watchlist)} --from ${first} --to ${day || contents.until}`;
  return [
    rows.length ? h("section.card", h("ol", rows.map((row) => mentionRow(watchlist, row)))) : !isCut && empty(say("noNegative")),
    isCut && hint(say("someNegative", held.length), command),
  ];
}

// `addressAt` gives the address of the list from an offset on.
function mentionsCard(watchlist, day, isNegative, offset, addressAt) {
  const reply = ask("mentions", new URLSearchParams({ watchlist, offset, ...(day && { day }), ...(isNegative && { negative: 1 }) }).toString());
  if (!reply || reply.error) return reply ? faultView(reply) : loading();
  const rows = unpack(reply.mentions);
  if (!rows.length) return empty(say(isNegative ? "noNegative" : "noMentions"));
  const end = offset + rows.length;
  const [back, on] = isNegative ? ["graver", "slighter"] : ["later", "earlier"];
  const step = (name, to) => h("a.act", { href: addressAt(to) }, say(name));
  const oninput = ({ target }) => (mentionWhy = target.value);
  const why = h("input", { id: "mention-why", value: mentionWhy, oninput, placeholder: say("whyNext"), "aria-label": say("whyNext") });
  return [
    desk.can_edit && h("div.correcting", why),
    h("section.card", h("ol", rows.map((row) => mentionRow(watchlist, row)))),
    rows.length < reply.total &&
      h("p.list-foot", offset && step(back, Math.max(0, offset - reply.limit)), say("mentionRange", offset + 1, end, reply.total), end < reply.total && step(on, end)),
  ];
}

function mentionRow(watchlist, mention) {
  const verdictIn = (row) => row.correction.mentions?.[watchlist]?.[mention.article_id];
  const pending = pendingRows().filter(verdictIn);
  const latestRow = pending.findLast(isInForce);
  const given = latestRow ? verdictIn(latestRow) : mention.concern ? { concern: mention.concern, severity: mention.severity } : mention.is_about ? mention.tone : "passing";
  const [verdict, grade] = given.concern ? ["negative", given] : [given];
  async function judge(chosen) {
    if (chosen === verdict) return;
    try {
      await sendCorrection({ mentions: { [watchlist]: { [mention.article_id]: chosen } } }, mentionWhy.trim(), seenOfStory());
      mentionWhy = "";
      render();
    } catch (error) {
      showFault(error);
      // The list then shows the other editor's verdict, and another click overrules it.
      if (error.status === 409) await refreshDesk().catch(showDeskFailure);
    }
  }
  const choice = (name) => deskButton(`.${name}`, say(name), () => judge(name), { id: `${name}-${mention.article_id}`, "aria-pressed": String(name === verdict) });
  function gradeChoice(part, names, parse) {
    const options = Object.keys(names).map((key) => h("option", { value: key, selected: key === String(grade[part]) && "selected" }, gradeName(names, key)));
    const onchange = ({ target }) => judge({ ...grade, [part]: parse(target.value) });
    return h("select.act", { id: `${part}-${mention.article_id}`, "aria-label": say(part), onchange }, options);
  }
  return h(
    "li.mention",
    { "data-article": mention.article_id },
    h("h2", originalLink(mention, mention.title)),
    mention.words && mention.words !== mention.title && h("p.match", mention.words),
    h(
      "p.facts",
      h(verdict === "negative" ? "b.verdict.rising" : "b.verdict", say(verdict)),
      grade && h(`span.tag.grade.severity-${grade.severity}`, verdictName(grade)),
      !latestRow && mention.is_ordinary_move && h("span.tag", say("ordinaryMove")),
      h("span", longDay(mention.day)),
      h("span.source", outletName(mention.source)),
      (contents.is_served || findStory(mention.story_id)) && h("a", { href: `#/story/${mention.story_id}` }, `${say("story")} ›`),
      h("code.article-id", mention.article_id),
      pending.length ? pendingMark() : mention.is_corrected && h("span.tag", say("byEditor")),
    ),
    desk.can_edit && h("p.line-acts", MENTION_VERDICTS.map(choice)),
    desk.can_edit && grade && h("p.line-acts", gradeChoice("severity", contents.severities, Number), gradeChoice("concern", contents.concerns, String)),
  );
}
