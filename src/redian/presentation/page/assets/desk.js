// The desk's dealings with the server: who the user is, the corrections, and how their publishing goes.

const CORRECTIONS_ASKED = 100;

// What GET /desk gives, and the list of corrections. `last` is the id of the one that the status bar tells of.
const desk = { can_edit: false, rows: undefined, total: 0, wanted: CORRECTIONS_ASKED, last: undefined, fault: undefined };

// Whether each correction is in force in the edition that this page holds, and the words that this editor's edits replaced.
let [inEdition, wordsBefore] = [undefined, {}];

async function deskFetch(path, options) {
  const response = await fetch(`api/v1/${path}`, options).catch(() => undefined);
  const [status, body] = [response?.status, await response?.json().catch(() => undefined)];
  if (response?.ok && body) return body;
  throw Object.assign(new Error(faultText({ status, detail: body?.detail })), { status, body });
}

const deskGet = (path) => deskFetch(path, { signal: AbortSignal.timeout(30000) });

// A form on another site cannot send this header, so the server knows by it that the request is the page's own.
const deskPost = (path, body = {}) =>
  deskFetch(path, { method: "POST", headers: { "Content-Type": "application/json", "X-Redian-Desk": "1" }, body: JSON.stringify(body) });

const isInForce = (row) => !row.undone_at;

// The corrections that were made or undone after this page's edition, oldest first.
function pendingRows() {
  const pending = (desk.rows ?? []).filter((row) => isInForce(row) !== (inEdition?.get(row.correction_id) ?? false));
  const timeOf = (row) => Date.parse(row.undone_at ?? row.made_at);
  return pending.sort((a, b) => timeOf(a) - timeOf(b) || a.correction_id - b.correction_id);
}

const hasUnpublished = () => Boolean(desk.rows?.some((row) => !row.is_published));
const isPublishing = () => (hasUnpublished() || pendingRows().length > 0 || Boolean(desk.last && desk.isBehind)) && !desk.publish_error;

// Counts this page's own writes, so that an answer which was asked for before one of them does not hide it.
let writeCount = 0;

async function refreshDesk() {
  const [countBefore, drawn] = [writeCount, () => JSON.stringify([desk.can_edit, desk.rows, desk.publish_error])];
  const state = await deskGet("desk");
  const isStale = !desk.rows || hasUnpublished() || state.latest_correction !== desk.latest_correction;
  const list = isStale || desk.rows.length < Math.min(desk.wanted, desk.total) ? await askForCorrections() : undefined;
  if (countBefore !== writeCount) return;
  const [before, couldEdit] = [drawn(), desk.can_edit];
  Object.assign(desk, state, list && { rows: list.rows, total: list.total });
  if (list) desk.isBehind = list.edition !== contents.edition;
  if (list) inEdition ??= new Map(list.rows.map((row) => [row.correction_id, row.is_published === isInForce(row)]));
  // Older ones, which are asked for later, have long been published.
  for (const row of list?.rows.slice(CORRECTIONS_ASKED) ?? []) if (!inEdition.has(row.correction_id)) inEdition.set(row.correction_id, isInForce(row));
  showStatus();
  const isShown = couldEdit || desk.can_edit || pendingRows().length || route()[0] === "corrections";
  // Drawing anew would empty a story's open form.
  if (drawn() !== before && isShown && !document.querySelector("details.correct[open]")) render();
}

async function askForCorrections() {
  const pageAt = (offset) => deskGet(`corrections?limit=${CORRECTIONS_ASKED}&offset=${offset}`);
  const list = await pageAt(0);
  while (list.next_offset && list.rows.length < desk.wanted) {
    const older = await pageAt(list.next_offset);
    [list.rows, list.next_offset] = [[...list.rows, ...older.rows], older.next_offset];
  }
  return list;
}

// The ids of what this page has made or undone, by which the server tells it from the same editor's other tabs.
const madeHere = [];
const seenOfStory = () => (desk.latest_correction === undefined ? { correction: 0 } : { correction: desk.latest_correction, made_here: madeHere });

// Stores a correction and shows it. Without `seen`, it overrules whatever another editor has done meanwhile.
async function sendCorrection(correction, why, seen, replaced) {
  const row = await deskPost("corrections", { correction, why: why || undefined, seen });
  if (replaced) wordsBefore[row.correction_id] = replaced;
  desk.total += 1;
  takeRow(row);
}

async function undoCorrection(id) {
  try {
    takeRow(await deskPost(`corrections/${id}/undo`));
  } catch (error) {
    showFault(error);
  }
}

function takeRow(row) {
  const others = (desk.rows ?? []).filter((other) => other.correction_id !== row.correction_id);
  const rows = [row, ...others].sort((a, b) => b.correction_id - a.correction_id);
  Object.assign(desk, { rows, last: row.correction_id, fault: undefined, publish_error: null });
  madeHere.push(row.correction_id);
  writeCount += 1;
  showStatus();
  render();
}

function showFault(error) {
  desk.fault = say("notSaved", error.message);
  showStatus();
}

// A button whose work goes to the server. A correction moves the lines, so a double click's second half would hit another.
function deskButton(selector, label, work, ...more) {
  async function onclick({ currentTarget, detail }) {
    if (detail > 1 || currentTarget.ariaBusy) return;
    currentTarget.ariaBusy = "true";
    await work();
    currentTarget.ariaBusy = null;
  }
  return h(`button.act${selector}`, { type: "button", onclick }, label, more);
}

const undoButton = (row) =>
  desk.can_edit && row.can_undo && deskButton(".undo", say("undo"), () => undoCorrection(row.correction_id));

const statusBar = h("div.desk-status", { role: "status" });

function showStatus() {
  const row = desk.rows?.find((one) => one.correction_id === desk.last);
  const failure = desk.can_edit && hasUnpublished() && desk.publish_error && say("publishFailed", desk.publish_error);
  const trouble = desk.fault || failure;
  const state = trouble ? "failed" : row && (row.is_published ? "published" : "publishing");
  // A button that is replaced between the press and the release gets no click.
  const told = JSON.stringify([state, trouble, row, locale]);
  if (statusBar.told === told) return;
  Object.assign(statusBar, { told, className: `desk-status ${state ?? ""}` }).replaceChildren();
  if (!state) return;
  const done = row && !desk.fault && h("b", say(isInForce(row) ? `did ${row.action}` : "undone"), " · ");
  const onclick = () => (Object.assign(desk, { last: undefined, fault: undefined }), showStatus());
  const closing = !failure && h("button.act.shut", { onclick, "aria-label": say("close") }, "×");
  fill(statusBar, [h("p", done, trouble || say(state)), done && undoButton(row), closing]);
}

// What outlasts the page's loading itself again. No words outlast a takedown.
const keptOfDesk = (keepsWords) => ({ can_edit: desk.can_edit, last: desk.last, wordsBefore: keepsWords ? wordsBefore : {} });

if (contents.is_served) {
  const { desk: kept, ...rest } = history.state ?? {};
  if (kept) {
    [desk.can_edit, desk.last, wordsBefore] = [kept.can_edit, kept.last, kept.wordsBefore];
    history.replaceState(rest, "");
  }
  document.body.append(statusBar);
}
