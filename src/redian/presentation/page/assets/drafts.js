// The drafts that wait for approval. A draft is drawn from its very messages, with each line's marks and controls.

Object.assign(WORDS, {
  drafts: ["待审", "Drafts"],
  draftsTitle: ["待审草稿", "Drafts to approve"],
  noDrafts: ["没有需要审批的订阅。可在 subscriptions.yaml 中为订阅加上", "No subscription needs approval. In subscriptions.yaml, give one"],
  "draft waiting": ["等待审批", "Waiting"],
  "draft approved": ["已批准，尚未发完", "Approved, not yet sent"],
  "draft sent": ["已发送", "Sent"],
  "draft none": ["暂无草稿", "No draft"],
  draftGoesTo: ["{0} {1} · 发往 {2}", "{0} {1} · to {2}"],
  draftPreparedAt: ["草稿将在 {0} 生成。", "The draft is prepared at {0}."],
  draftGone: ["这份草稿已不再保留。", "This draft is no longer kept."],
  draftGoesAnyway: ["如无人审批，将在 {0} 照常发送。", "If no one approves it, it goes as it is at {0}."],
  draftWaitsOn: ["未经审批不会发送。", "It is not sent until it is approved."],
  approvedBy: ["{0} 于 {1} 批准", "Approved by {0}, {1}"],
  wentUnapproved: ["无人审批，于 {0} 照常发送", "No one had approved it by {0}"],
  draftMarked: ["建议细看：", "Worth a look:"],
  draftLine: ["第 {0} 条", "line {0}"],
  draftMessage: ["第 {0} 条消息，共 {1} 条", "Message {0} of {1}"],
  draftAsMail: ["查看邮件原样", "See it as the mail"],
  draftFiles: ["附件：", "Attached:"],
  draftCorrected: ["已更正，正在发布：{0}", "Corrected, and being published: {0}"],
  draftLeftOut: ["已舍弃或并入，正在发布", "Left out, and being published"],
  draftChanged: ["打开草稿后有改动", "Changed since you opened the draft"],
  draftChangedLines: ["打开后有改动：", "Changed since you opened it:"],
  draftLineLeft: ["原第 {0} 条已不在草稿中", "the former line {0} has left"],
  draftReordered: ["顺序有变", "the order"],
  draftNewNotices: ["开头的提示有变", "the notices at the top"],
  draftLines: ["逐条更正", "Its lines, one by one"],
  draftWent: ["已批准，发出 {0} 条消息。", "Approved. {0} message{s} sent."],
  approve: ["批准并发送", "Approve and send"],
  approveAgain: ["重试发送", "Try sending again"],
  approving: ["正在发送…", "Sending…"],
  approveLater: ["正在发布更正…", "Publishing the corrections…"],
  approvedUnsent: ["批准已记录，下一次投递会再试。", "The approval stands, and the next delivery tries again."],
});
CHINESE_FAULTS.push(
  [/^the draft of \S+ was approved by (.+)/, "这份草稿已有人批准：{0}"],
  [/^the draft of \S+ went unapproved at (.+)/, "这份草稿已于 {0} 照常发送。"],
  [/^that version of (\S+) cannot be sent/, "{0} 的这个版本已不能发送，请重新查看草稿。"],
  [/^the draft has words that are being taken down/, "草稿含有正在下架的内容，发布完成后即可查看。"],
);

// What the server has answered, by its address: {reply} or {fault}, and neither while it is being asked.
const deliveries = new Map();
let approving = { isBusy: false, faults: [] };

function askDelivery(address) {
  if (!deliveries.has(address)) {
    const answer = {};
    deliveries.set(address, answer);
    deskGet(address)
      .then((reply) => (answer.reply = reply))
      .catch((error) => (answer.fault = { status: error.status, detail: error.body?.detail }))
      .then(() => deliveries.get(address) === answer && ["drafts", "messages"].includes(route()[0]) && render());
  }
  return deliveries.get(address);
}

function deliveryView(top, address, draw) {
  // Another editor may have approved meanwhile, so each visit asks anew.
  if ($("main > [data-address]")?.dataset.address !== location.hash) {
    deliveries.clear();
    approving = { isBusy: approving.isBusy, faults: [] };
  }
  const { reply, fault } = askDelivery(address);
  const shown = reply || fault ? h("div.delivery", reply ? draw(reply) : [h("div.top", top), faultView(fault)]) : loading();
  return fill(shown, [{ "data-address": location.hash }]);
}

function deliveryTabs(current) {
  const link = (view) => h("a", { href: `#/${view}`, "aria-current": view === current && "page" }, say(view));
  return h("div.filter", ["drafts", "messages"].map(link));
}

const messageLines = (lines) =>
  lines.map((runs) =>
    h(
      runs.every((run) => run.is_bold) ? "p.said.bold" : "p.said",
      runs.map((run) => originalLink(run, run.is_bold ? h("b", run.text) : run.text)),
    ),
  );

const draftState = (row) => h("span.tag.draft-state", { "data-state": row.state }, say(`draft ${row.state}`));

function draftFacts(row) {
  const destination = row.state !== "none" && h("span", say("draftGoesTo", shortDay(row.day), row.at, row.channel));
  return h("p.facts", destination, h("span", draftProgress(row)));
}

function draftProgress(row) {
  if (row.state === "none") return say("draftPreparedAt", row.at);
  if (row.state === "waiting") return row.send_anyway_at ? say("draftGoesAnyway", localTime(row.send_anyway_at)) : say("draftWaitsOn");
  return row.approved_by ? say("approvedBy", row.approved_by, localTime(row.approved_at)) : say("wentUnapproved", localTime(row.approved_at));
}

function draftsView(name) {
  if (name) return draftView(name);
  const top = heading(say("drafts"), say("draftsTitle"));
  const card = (row) =>
    h(
      "a.card.padded.draft-card",
      { href: `#/drafts/${encodeURIComponent(row.subscription)}` },
      h("h2", row.subscription, draftState(row)),
      draftFacts(row),
    );
  return deliveryView(top, "drafts", ({ rows, faults }) => [
    h("div.top", top),
    deliveryTabs("drafts"),
    faults.map((fault) => h("p.notice.bad", fault)),
    rows.length ? rows.map(card) : empty(say("noDrafts"), " ", h("code", "approval: true")),
  ]);
}

function draftView(name) {
  const address = `drafts/${encodeURIComponent(name)}`;
  return deliveryView(heading(say("drafts"), name), `${address}?language=${locale.slice(0, 2)}`, (row) => [
    h("div.top", heading(h("a", { href: "#/drafts" }, say("drafts")), name, draftState(row))),
    draftFacts(row),
    row.draft ? draftBody(withChanges(row), `api/v1/${address}/${row.draft.version}`) : row.state === "sent" && empty(say("draftGone")),
    approvalBar(row, address),
  ]);
}

// The page follows each publish, so it marks what is not as this editor first saw it. The browser keeps none of the words.
function withChanges(row) {
  const { lines, notices_digest } = row.draft;
  const now = { notices_digest, lines: lines.map(({ story_id, number, digest }) => ({ story_id, number, digest })) };
  const isIn = (others) => (line) => others.some((other) => other.story_id === line.story_id);
  const order = (own, others) => own.filter(isIn(others)).map((line) => line.story_id).join();
  if (row.state !== "waiting") return row;
  try {
    const first = JSON.parse((sessionStorage[`draft ${row.subscription} ${row.day}`] ??= JSON.stringify(now)));
    for (const line of lines) line.is_changed = !first.lines.some(({ digest }) => digest === line.digest);
    row.draft.changes = [
      ...first.lines.filter((line) => !isIn(lines)(line)).map((line) => say("draftLineLeft", line.number)),
      order(first.lines, lines) !== order(lines, first.lines) && say("draftReordered"),
      first.notices_digest !== notices_digest && say("draftNewNotices"),
    ].filter(Boolean);
  } catch {
    // A browser that keeps nothing shows no such marks.
  }
  return row;
}

const jumpToLine = ({ story_id, number }) =>
  h("button.jump", { type: "button", onclick: () => $(`#line-${story_id}`).scrollIntoView({ block: "center" }) }, say("draftLine", number));

function draftBody({ draft, channel_type }, address) {
  const marked = draft.lines.filter((line) => line.doubts.length);
  const placed = new Set(draft.messages.flatMap((message) => message.blocks.map((block) => block.story_id)));
  const unplaced = draft.lines.filter((line) => !placed.has(line.story_id));
  const file = ({ name }) => h("a.out.jump", { href: `${address}/files/${encodeURIComponent(name)}` }, name);
  const message = ({ blocks }, n) =>
    h(
      "section.card.message",
      draft.messages.length > 1 && h("p.label", say("draftMessage", n + 1, draft.messages.length)),
      blocks.map((block) => draftBlock(draft, block.story_id, messageLines(block.lines))),
      channel_type === "email" &&
        h("a.out.as-mail", { href: `${address}/mail/${n + 1}`, target: "_blank", rel: "noopener" }, say("draftAsMail")),
    );
  return [
    draft.doubts.map((doubt) => h("p.notice", doubt)),
    marked.length && h("p.notice.jumps", say("draftMarked"), marked.map(jumpToLine)),
    draft.messages.map(message),
    // A home's own template may put a line anywhere in the message, so its controls stand apart.
    unplaced.length &&
      h(
        "section.card.message",
        h("p.label", say("draftLines")),
        unplaced.map((line) => draftBlock(draft, line.story_id, h("p.said.bold", `${line.number}. ${line.headline}`))),
      ),
    draft.files.length && h("p.notice.jumps", say("draftFiles"), draft.files.map(file)),
  ];
}

function draftBlock(draft, storyId, said) {
  const line = draft.lines.find((one) => one.story_id === storyId);
  if (!line) return h("div.block", said);
  const { unit, period } = line;
  // A draft of several days folds two lines on the last day that they share.
  const foldPeriod = (id) => draft.lines.find((one) => one.story_id === id).open_periods.findLast((day) => line.open_periods.includes(day));
  const lines = draft.lines.filter((one) => foldPeriod(one.story_id));
  const states = [line.pinned_in ?? period, ...line.open_periods].map((day) => withPending([line], unit, day)[0]);
  const pending = states.findLast((one) => one?.is_pending) ?? states.at(-1);
  const isLeftOut = !pending || pending.is_left_out;
  const newWords = isLeftOut ? [] : [(one) => one.headline, plainSummary].filter((of) => of(pending) !== of(line)).map((of) => of(pending));
  return h(
    line.doubts.length ? "div.block.draft-line.marked" : "div.block.draft-line",
    { id: `line-${storyId}` },
    line.is_changed && h("p.changed", h("span.tag.board", say("draftChanged"))),
    said,
    line.doubts.map((doubt) => h("p.doubt", doubt)),
    isLeftOut ? h("p.notice", say("draftLeftOut")) : newWords.length && h("p.notice", say("draftCorrected", newWords.join(" · "))),
    !isLeftOut && h("p.facts", deskMarks(pending)),
    !isLeftOut && lineControls(pending, { unit, period, lines, foldPeriod, hasOwnWords: true }),
  );
}

function approvalBar(row, address) {
  const canApprove = desk.can_edit && row.draft && ["waiting", "approved"].includes(row.state);
  if (!canApprove && !approving.faults.length && !approving.sent) return null;
  const changed = row.draft?.lines.filter((line) => line.is_changed) ?? [];
  // A correction that is not yet published would be missing from the version that is approved.
  const isEarly = row.state === "waiting" && isPublishing();
  const label = approving.isBusy ? "approving" : isEarly ? "approveLater" : row.state === "waiting" ? "approve" : "approveAgain";
  const onclick = () => approveDraft(address, row.draft.version);
  return h(
    "div.approval",
    approving.faults.map((fault) => h("p.notice.bad", { role: "alert" }, fault)),
    approving.sent && h("p.notice.went", { role: "status" }, say("draftWent", approving.sent)),
    changed.length && h("p.notice.jumps", say("draftChangedLines"), changed.map(jumpToLine)),
    row.draft?.changes?.length && h("p.notice.other-changes", say("draftChangedLines"), " ", row.draft.changes.join(" · ")),
    canApprove && h("button.act.primary", { id: "approve", type: "button", disabled: approving.isBusy || isEarly, onclick }, say(label)),
  );
}

async function approveDraft(address, version) {
  approving = { isBusy: true, faults: [] };
  render();
  try {
    const { faults, state, messages } = await deskPost(`${address}/approve`, { version });
    approving.sent = state === "sent" && messages;
    approving.faults = state === "approved" ? [[...faults, say("approvedUnsent")].join(" · ")] : faults;
  } catch (error) {
    approving.faults = [faultText({ status: error.status, detail: error.body?.detail })];
  }
  approving.isBusy = false;
  deliveries.clear();
  render();
}
