// Correcting a line of a ranking: its buttons, its forms, and how it looks until a correction is published.
// A `place` is where a line stands: {unit, period, lines}, and `hasOwnWords` if that view words its lines by itself.
// In a draft of several days, `foldPeriod` gives the day of a fold into a story, and a line's `pinned_in` that of its pin.

const plainSummary = ({ summary }) => (Array.isArray(summary) ? summary.map(([text]) => text).join("") : (summary ?? ""));
const weekName = (monday) => `${addDays(monday, 3).slice(0, 4)}-W${String(isoWeek(monday)).padStart(2, "0")}`;
const periodKey = ({ unit, period }) => ({ [unit]: unit === "week" ? weekName(period) : period });
const periodName = ({ unit, period }) => (unit === "week" ? `${shortDay(period)} – ${shortDay(addDays(period, 6))}` : longDay(period));

// The entries of a correction that name this story, and this period if they name any.
function entriesOn(row, storyId, { unit, period }) {
  const isStory = (id) => id === storyId || findStory(id)?.story_id === storyId;
  const isPeriod = (given) => given && (given === period || (unit === "week" && (isDay(given) ? mondayOf(given) === period : given === weekName(period))));
  if (["hide", "merge"].includes(row.action)) return row.correction[row.action].flat().filter(isStory);
  if (!["edit", "pin", "drop", "fold"].includes(row.action)) return row.story_id === storyId ? [storyId] : [];
  return row.correction[row.action].filter((entry) => isStory(entry.story) && isPeriod(entry[unit]));
}

// What a correction, or its undoing, does to a line. The rest of its effect shows when it is published.
function effectOf(row, entry) {
  if (!isInForce(row)) {
    const back = { is_left_out: false, repeats: null };
    return { edit: wordsBefore[row.correction_id], pin: { is_pinned: false }, drop: back, fold: back }[row.action];
  }
  if (row.action === "edit") {
    const headline = entry.headline ?? articles.get(entry.article)?.title;
    return { ...(headline && { headline }), ...(entry.summary && { summary: [[entry.summary]] }) };
  }
  const leftOut = { is_pinned: false, is_left_out: true, repeats: entry.into ?? null };
  return { pin: { is_pinned: true, is_left_out: false, repeats: null }, drop: leftOut, fold: leftOut, hide: { is_hidden: true } }[row.action];
}

// Lays the corrections that this edition lacks over some lines, and puts them in a briefing's order: the pinned ones lead,
// and any other stands where the highest line of its news does.
function withPending(lines, unit, period) {
  const pending = pendingRows();
  function corrected(line) {
    const effects = pending.flatMap((row) => entriesOn(row, line.story_id, { unit, period }).map((entry) => effectOf(row, entry)));
    return Object.assign({ ...line, is_pending: effects.length > 0 }, ...effects);
  }
  const shown = lines.map(corrected).filter((line) => !line.is_hidden);
  if (!shown.some((line) => line.is_pending)) return shown;
  // A line whose pin is undone goes back to where its rank puts it.
  if (shown.every((line) => line.rank)) shown.sort((a, b) => a.rank - b.rank);
  const placeOf = (line) => (line.is_pinned ? -1 : shown.findIndex((other) => other === line || other.repeats === line.story_id));
  return shown.toSorted((a, b) => placeOf(a) - placeOf(b));
}

const pendingMark = () => h("span.tag.pending", say(desk.publish_error ? "unpublished" : "publishing"));
const deskMarks = (line) => [line.is_pinned && h("span.tag.pinned", say("pinned")), line.is_pending && pendingMark()];

// An editor's buttons. A file has one, which writes lines to copy, and a viewer has none.
function lineControls(line, place) {
  const opener = (name, label = name) =>
    h(`button.act.${name}`, { type: "button", id: `${name}-${line.story_id}`, onclick: () => openLineSheet(line, place, name) }, say(label));
  if (!contents.is_served) return h("p.line-acts.quiet-acts", opener("reword", "correctLine"));
  if (!desk.can_edit) return null;
  const atOnce = (name) =>
    deskButton(
      `.${name}`,
      say(name),
      () =>
        sendCorrection({ [name]: [entryOf(line, place)] }, "", seenOf(line, place)).catch((error) =>
          error.status === 409 ? openLineSheet(line, place, name, error) : showFault(error),
        ),
      { id: `${name}-${line.story_id}` },
    );
  // A pin of corrections.yaml is not the desk's to undo.
  const pinPlace = { ...place, period: line.pinned_in ?? place.period };
  const pin = desk.rows?.find((row) => row.action === "pin" && row.can_undo && entriesOn(row, line.story_id, pinPlace).length);
  const unpin = pin && deskButton(".unpin", say("unpin"), () => undoCorrection(pin.correction_id));
  const canFold = !line.is_left_out && foldTargets(line, place).length;
  return h("p.line-acts", opener("reword"), line.is_pinned ? unpin : atOnce("pin"), !line.is_left_out && atOnce("drop"), canFold && opener("fold"));
}

const entryOf = (line, place) => ({ story: line.story_id, ...periodKey(place) });
const foldTargets = (line, place) => (place.lines ?? []).filter((other) => other.story_id !== line.story_id && !other.is_left_out);

// The server compares the words with the published line's, so a view's own words, or newer ones, would never match.
function seenOf(line, place) {
  const words = !place.hasOwnWords && !line.is_pending && { headline: line.headline, summary: plainSummary(line) || undefined };
  return { ...seenOfStory(), ...words };
}

function openLineSheet(line, place, first, fault) {
  const entry = entryOf(line, place);
  const plain = (key) => () => ({ result: () => ({ key, lines: [entry] }) });
  const forms = {
    reword: (write) => rewordForm(line, place, write),
    pin: plain("pin"),
    drop: plain("drop"),
    ...(foldTargets(line, place).length && { fold: () => foldForm(line, place) }),
  };
  // The sheet stands outside the view, so what is typed in it outlasts the view's being drawn anew.
  const sheet = h("dialog.sheet", { "aria-label": line.headline, onclose: () => sheet.remove() });
  const close = () => (sheet.close(), sheet.remove());
  const form = correctionForm(forms, first, { seen: seenOf(line, place), fault, onSaved: close });
  const shut = h("button.act.shut", { type: "button", onclick: close, "aria-label": say("close") }, "×");
  const head = h("div.sheet-head", h("div", h("p.kicker", periodName(place)), h("h2", line.headline)), shut);
  document.body.append(fill(sheet, [head, form.element]));
  sheet.showModal();
  // On a phone, the keyboard would cover the titles to choose from.
  if (matchMedia("(hover: hover)").matches) sheet.querySelector("textarea")?.focus();
}

function rewordForm(line, place, write) {
  const field = (name, value) => h("textarea", { name, rows: name === "headline" ? "2" : "4" }, value);
  const [headline, summary] = [field("headline", line.headline), field("summary", plainSummary(line))];
  headline.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    event.preventDefault(); // A headline is one line, so Enter saves it.
    headline.closest(".correcting").querySelector(".save")?.click();
  };
  const titles = h("div.choices", loading());
  let article;

  function choice(offered) {
    const onchange = () => (([article, headline.value] = [offered, offered.title]), write());
    const when = [place.unit === "week" && shortDay(events.get(offered.event_id).day), offered.clock];
    const facts = h("small", [outletName(offered.source), ...when].filter(Boolean).join(" · "));
    return h("label", h("input", { type: "radio", name: "article", value: offered.article_id, onchange }), h("span", offered.title, " ", facts));
  }
  titlesOf(line, place).then(
    (offered) => titles.replaceChildren(...(offered.length ? offered.map(choice) : [h("p", say("noTitles"))])),
    () => titles.replaceChildren(h("p", say("noAnswer"))),
  );

  function result() {
    const changed = (text, old) => (text.value.trim() === old.trim() ? {} : { [text.name]: text.value.trim() });
    const words = { ...changed(headline, article?.title ?? line.headline), ...changed(summary, plainSummary(line)) };
    if (Object.values(words).includes("")) return { note: say("notEmptied") };
    const given = { ...(article && { article: article.article_id }), ...words };
    const replaced = { headline: line.headline, summary: line.summary };
    return { key: "edit", lines: Object.keys(given).length ? [{ ...entryOf(line, place), ...given }] : [], replaced };
  }
  const labelled = (key, input) => h("label.field", h("span", say(key)), input);
  return { fields: [labelled("headlineField", headline), h("div.field", h("span", say("otherTitles")), titles), labelled("summaryField", summary)], result };
}

// The story's articles of that period, originals first, and each title of a source once.
async function titlesOf(line, { unit, period }) {
  let story = findStory(line.story_id);
  if (contents.is_served && (!story || articlesOf(story).length < story.article_count)) story = (await fetchStory(line.story_id)) ?? story;
  const last = addDays(period, unit === "week" ? 6 : 0);
  const isOwn = (article) => events.get(article.event_id).day >= period && events.get(article.event_id).day <= last;
  const isReprint = (article) => article.duplicate_group_id !== article.article_id;
  const own = (story ? articlesOf(story) : []).filter(isOwn).sort((a, b) => isReprint(a) - isReprint(b));
  return [...groupBy(own, (article) => `${article.source} ${article.title}`).values()].map(([first]) => first);
}

function foldForm(line, place) {
  const choice = (other) => h("label", h("input", { type: "radio", name: "into", value: other.story_id }), h("span", other.headline));
  const choices = h("div.choices.tall", foldTargets(line, place).map(choice));
  function result() {
    const into = choices.querySelector(":checked")?.value;
    const period = (into && place.foldPeriod?.(into)) || place.period;
    return { key: "fold", lines: into ? [{ ...entryOf(line, { ...place, period }), into }] : [] };
  }
  return { fields: choices, result };
}
