// The messages that were sent, newest first, each with what has changed in its lines since.

Object.assign(WORDS, {
  messages: ["已发", "Sent"],
  messagesTitle: ["已发消息", "Messages that were sent"],
  noMessages: ["还没有发送过消息。", "No message has been sent yet."],
  messageUnconfirmed: ["未确认送达", "may not have arrived"],
  messageWithoutText: ["正文不予显示：它引用了已下架的文章，或本站不发布正文。", "Its text is not shown: it quoted an article that was taken down, or texts are not published."],
  changedSince: ["发送后有 {0} 条变化", "{0} line{s} changed since"],
  "since withdrawn": ["已不在榜上", "no longer in the ranking"],
  "since merged": ["已并入另一话题", "now part of another story"],
  "since headline": ["标题已改", "new headline"],
  "since summary": ["摘要已改", "new summary"],
  "since minor": ["现为次要", "now minor"],
  "since repeat": ["现为重复", "now a repeat"],
  newerMessages: ["较新", "Newer"],
  olderMessages: ["较早", "Older"],
});

const MESSAGES_AT_ONCE = 20;

function messagesView(from) {
  const offset = /^\d{1,9}$/.test(from) ? Number(from) : 0;
  const top = heading(say("messages"), say("messagesTitle"));
  return deliveryView(top, `messages?limit=${MESSAGES_AT_ONCE}&offset=${offset}`, ({ rows, next_offset }) => [
    h("div.top", top),
    deliveryTabs("messages"),
    rows.length ? rows.map(sentMessage) : empty(say("noMessages")),
    h(
      "div.filter",
      offset && h("a", { href: `#/messages/${Math.max(offset - MESSAGES_AT_ONCE, 0)}` }, say("newerMessages")),
      next_offset && h("a", { href: `#/messages/${next_offset}` }, say("olderMessages")),
    ),
  ]);
}

function sentMessage(row) {
  const [title, ...body] = row.lines;
  return h(
    "details.card.message.sent",
    h(
      "summary.block",
      h("b", title?.map((run) => run.text).join("") ?? row.subscription),
      h(
        "span.facts",
        h("time", localTime(row.sent_at)),
        h("span", row.subscription),
        row.approved_by && h("span", say("approvedBy", row.approved_by, localTime(row.approved_at))),
        !row.is_confirmed && h("span.tag", say("messageUnconfirmed")),
        row.changes.length && h("span.tag.board", say("changedSince", row.changes.length)),
      ),
    ),
    row.changes.map(changeSince),
    h("div.block", row.text === null ? h("p.facts", say("messageWithoutText")) : messageLines(body)),
  );
}

function changeSince({ number, changed, story_id, headline, summary }) {
  return h(
    "div.block.marked",
    h("p.doubt", [say("draftLine", number), ...changed.map((what) => say(`since ${what}`))].join(" · ")),
    story_id && h("p.said.bold", h("a", { href: `#/story/${story_id}` }, headline)),
    changed.includes("summary") && h("p.said", summary),
  );
}
