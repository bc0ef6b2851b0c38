// A watchlist's articles, those that name its subject in passing too. An editor sets the verdict on each.

const MENTION_VERDICTS = ["negative", "neutral", "positive", "passing"];

// The reason that goes with the next verdict.
let mentionWhy = "";

// `addressAt` gives the address of the list from an offset on.
function mentionsCard(watchlist, day, offset, addressAt) {
  const reply = ask("mentions", new URLSearchParams({ watchlist, offset, ...(day && { day }) }).toString());
  if (!reply || reply.error) return reply ? faultView(reply) : loading();
  const rows = unpack(reply.mentions);
  if (!rows.length) return empty(say("noMentions"));
  const end = offset + rows.length;
  const step = (name, to) => h("a.act", { href: addressAt(to) }, say(name));
  const oninput = ({ target }) => (mentionWhy = target.value);
  const why = h("input", { id: "mention-why", value: mentionWhy, oninput, placeholder: say("whyNext"), "aria-label": say("whyNext") });
  return [
    desk.can_edit && h("div.correcting", why),
    h("section.card", h("ol", rows.map((row) => mentionRow(watchlist, row)))),
    rows.length < reply.total &&
      h("p.list-foot", offset && step("later", Math.max(0, offset - reply.limit)), say("mentionRange", offset + 1, end, reply.total), end < reply.total && step("earlier", end)),
  ];
}

function mentionRow(watchlist, mention) {
  const verdictIn = (row) => row.correction.mentions?.[watchlist]?.[mention.article_id];
  const pending = pendingRows().filter(verdictIn);
  const latestRow = pending.findLast(isInForce);
  const verdict = latestRow ? verdictIn(latestRow) : mention.is_about ? mention.tone : "passing";
  async function judge(name) {
    if (name === verdict) return;
    try {
      await sendCorrection({ mentions: { [watchlist]: { [mention.article_id]: name } } }, mentionWhy.trim(), seenOfStory());
      mentionWhy = "";
      render();
    } catch (error) {
      showFault(error);
      // The list then shows the other editor's verdict, and another click overrules it.
      if (error.status === 409) await refreshDesk().catch(showDeskFailure);
    }
  }
  const choice = (name) => deskButton(`.${name}`, say(name), () => judge(name), { id: `${name}-${mention.article_id}`, "aria-pressed": String(name === verdict) });
  return h(
    "li.mention",
    { "data-article": mention.article_id },
    h("h2", originalLink(mention, mention.title)),
    mention.words && mention.words !== mention.title && h("p.match", mention.words),
    h(
      "p.facts",
      h(verdict === "negative" ? "b.verdict.rising" : "b.verdict", say(verdict ?? "about")),
      h("span", longDay(mention.day)),
      h("span.source", outletName(mention.source)),
      h("a", { href: `#/story/${mention.story_id}` }, `${say("story")} ›`),
      pending.length ? pendingMark() : mention.is_corrected && h("span.tag", say("byEditor")),
    ),
    desk.can_edit && h("p.line-acts", MENTION_VERDICTS.map(choice)),
  );
}
