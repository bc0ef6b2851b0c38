// "Correct this story": a form for each kind of correction to a story.

const OTHERS_OFFERED = 5;

// The box of an article, or of all an event's articles. Boxes show in the timeline while a form that needs them is open.
function picker(article) {
  const row = pendingRows().findLast((one) => isInForce(one) && articlesNamedBy(one).includes(article.article_id));
  if (row) return h("span.tag.pending", say(`did ${row.action}`));
  return canCorrect() && h("input.pick", { type: "checkbox", value: article.article_id, "aria-label": say("pick") });
}

const canCorrect = () => !contents.is_served || desk.can_edit;
const articlesNamedBy = ({ correction }) => correction.take_down ?? correction.split?.flatMap((line) => line.articles ?? line) ?? [];

function eventPicker() {
  const onchange = ({ target }) =>
    target
      .closest(".event")
      .querySelectorAll(".pick[value]")
      .forEach((box) => (box.checked = target.checked));
  return canCorrect() && h("input.pick", { type: "checkbox", "aria-label": say("pickEvent"), onchange });
}

const pickedIds = () => [...document.querySelectorAll(".pick[value]:checked")].map((box) => box.value);
const clearPicks = () => document.querySelectorAll(".pick").forEach((box) => (box.checked = false));

// Returns the panel, and a function that writes its result anew, for when a box in the timeline is ticked.
function corrections(story) {
  if (!canCorrect()) return [];
  const forms = {
    split: () => splitForm(story),
    merge: (write) => mergeForm(story, write),
    edit: () => editForm(story),
    hide: () => ({ result: () => ({ key: "hide", lines: [story.story_id] }) }),
    take_down: () => ({ result: () => ({ key: "take_down", lines: pickedIds() }) }),
  };
  const onSaved = () => document.querySelector("details.correct")?.removeAttribute("open");
  // What was ticked for a split must never be taken down by a slip.
  const form = correctionForm(forms, "split", { seen: seenOfStory(), onChoose: clearPicks, onSaved });
  return [h("details.card.padded.correct", h("summary", say("correct")), form.element), form.write];
}

// Says which corrections to a story are still on their way.
function pendingNotes(story) {
  const isOwn = (row) => row.story_id === story.story_id || (row.action === "merge" && entriesOn(row, story.story_id, {}).length);
  const note = (row) => h("p.notice.awaited", h("b", say(`did ${row.action}`)), !isInForce(row) && ` · ${say("undone")}`, " ", whatChanged(row).join(" · "), " ", pendingMark());
  return pendingRows().filter(isOwn).map(note);
}

function splitForm(story) {
  const follow = h("input", { type: "checkbox", name: "follow" });
  function result() {
    const ids = pickedIds();
    const groups = new Set(ids.map((id) => articles.get(id)?.duplicate_group_id));
    const copies = articlesOf(story).filter((article) => groups.has(article.duplicate_group_id)).length - ids.length;
    const line = { articles: ids, ...(follow.checked && { follow: true }) };
    return { key: "split", lines: ids.length ? [line] : [], note: copies > 0 && say("copiesMove", copies) };
  }
  return { fields: h("label.tick", follow, say("follow")), result };
}

function mergeForm(story, write) {
  const others = h("div.others");
  let chosen, note;

  function take(other) {
    const isSame = other.story_id === story.story_id;
    [chosen, note] = isSame ? [undefined, say("sameStory")] : [other.story_id, other.headline && say("mergeInto", other.headline)];
    others.replaceChildren();
    write();
  }

  async function oninput({ target }) {
    const text = target.value.trim();
    [chosen, note] = [];
    const id = text.match(/(?:^|#\/story\/)([0-9a-f]{16})\/?$/i)?.[1].toLowerCase();
    if (!id && !/^https?:\/\//i.test(text)) return offerMatches(wordsOf(text));
    others.replaceChildren();
    const held = id ? findStory(id) : storyAtAddress(text);
    const isTypedOn = () => target.value.trim() !== text;
    let other = held;
    if (!held && contents.is_served) {
      await new Promise((resume) => setTimeout(resume, TYPING_PAUSE_MS));
      other = isTypedOn() ? undefined : await fetchStory(id ?? text).catch(() => undefined);
    }
    if (isTypedOn()) return;
    // A file holds only some stories, so an id that it does not know may still be right.
    if (other || id) return take(other ?? { story_id: id });
    note = say("unknownArticle");
    write();
  }

  function offerMatches(words) {
    const fits = (other) => other.story_id !== story.story_id && words.length && holdsAll(other.headline, words);
    const offered = [...stories.values()].filter(fits).sort((a, b) => b.article_count - a.article_count);
    const offer = (other) => h("button.act", { onclick: () => take(other) }, `${shortDay(other.first_day)} ${other.headline}`);
    others.replaceChildren(...offered.slice(0, OTHERS_OFFERED).map(offer));
  }

  return {
    fields: [h("input", { name: "other", placeholder: say("mergeWith"), "aria-label": say("mergeWith"), oninput }), others],
    result: () => ({ key: "merge", lines: chosen ? [[story.story_id, chosen]] : [], note }),
  };
}

// A held address is canonical, so a pasted one may have more parameters, such as those that track a reader.
// Only the server knows which those are, so a served page takes nothing but the very address.
function storyAtAddress(text) {
  const parsed = (address) => (URL.canParse(address) ? new URL(address) : undefined);
  const pageOf = (url) => url.host.replace(/^www\./, "") + url.pathname.replace(/\/$/, "");
  const pasted = parsed(text);
  function fits(article) {
    const own = parsed(article.url);
    const isRoute = own?.hash && own.hash !== pasted.hash;
    return own && !isRoute && pageOf(own) === pageOf(pasted) && [...own.searchParams].every(([name, value]) => pasted.searchParams.get(name) === value);
  }
  const all = [...articles.values()];
  const alike = () => (pasted && !contents.is_served ? all.filter(fits).sort((a, b) => b.url.length - a.url.length) : []);
  return findStory((all.find((article) => article.url === text) ?? alike()[0])?.article_id);
}

// Asks the server for the story of an id or of an article's address. It gives nothing if there is none.
async function fetchStory(wanted) {
  const reply = await (await fetch(`story?${new URLSearchParams({ q: wanted })}`)).json();
  return reply.error ? undefined : hold(reply)[0];
}

function editForm(story) {
  const period = h("select", { name: "period", "aria-label": say("period") }, periodOptions(story));
  const field = (tag, name) => h(tag, { name, placeholder: say(name), "aria-label": say(name) });
  // The desk knows who the editor is, and asks why for every kind of correction.
  const texts = [field("textarea", "headline"), field("textarea", "summary"), ...(contents.is_served ? [] : [field("input", "by"), field("input", "why")])];
  function result() {
    const given = Object.fromEntries(texts.map((text) => [text.name, text.value.trim()]).filter(([, value]) => value));
    const [unit, name] = period.value.split(": ");
    return { key: "edit", lines: given.headline || given.summary ? [{ story: story.story_id, [unit]: name, ...given }] : [] };
  }
  return { fields: [period, texts], result };
}

// The story that the reader last opened, and the day or week of the view that they opened it from.
let openedFrom = {};

document.querySelector("main").addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#/story/']");
  if (!link) return;
  const [view, ...parts] = route();
  const day = ["day", "week"].includes(view) ? dayNamed(view, parts[0]) : parts.find(isDay);
  openedFrom = { id: link.hash.split("/").at(-1), period: day && (view === "week" ? `week: ${weekName(mondayOf(day))}` : `day: ${day}`) };
});

// The days on which the story is known to have articles, and their weeks, latest first.
function periodOptions(story) {
  const withEvents = (eventsOfStory.get(story.story_id) ?? []).map((event) => event.day);
  const ranked = story.curve.map(([offset]) => addDays(story.curveSince, offset));
  const ownDays = [...new Set([story.first_day, story.last_day, ...withEvents, ...ranked])].sort().reverse();
  const weeks = [...new Set(ownDays.map(mondayOf))].map(weekName);
  const preset = openedFrom.id === story.story_id && openedFrom.period;
  const option = (value, name) => h("option", { value, selected: value === preset }, name);
  const group = (key, names) => h("optgroup", { label: say(key) }, names.map((name) => option(`${key}: ${name}`, name)));
  return [group("day", ownDays), group("week", weeks)];
}
