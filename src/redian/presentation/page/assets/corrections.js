// "Correct this story": a form for each kind of correction, which writes its line for corrections.yaml.

const OTHERS_OFFERED = 5;

// The box of an article, or of all an event's articles. Boxes show in the timeline while the corrections are open.
const picker = (article) => h("input.pick", { type: "checkbox", value: article.article_id, "aria-label": say("pick") });

function eventPicker() {
  const onchange = ({ target }) =>
    target
      .closest(".event")
      .querySelectorAll(".pick[value]")
      .forEach((box) => (box.checked = target.checked));
  return h("input.pick", { type: "checkbox", "aria-label": say("pickEvent"), onchange });
}

const pickedIds = () => [...document.querySelectorAll(".pick[value]:checked")].map((box) => box.value);

// Returns the panel, and a function that writes its line anew, for when a box in the timeline is ticked.
function corrections(story) {
  const [fields, written] = [h("div.fields"), h("div.written")];
  const forms = { split: splitForm, merge: mergeForm, edit: editForm, hide: hideForm, take_down: takeDownForm };
  let action, form;

  function write() {
    const { lines = [], note } = form.result();
    written.replaceChildren();
    if (lines.length) fill(written, [note && h("p", note), copyable(action, lines)]);
  }

  function choose(chosen) {
    [action, form] = [chosen, forms[chosen](story, write)];
    fields.replaceChildren();
    fill(fields, [h("p", say(`${action}Hint`)), form.fields]);
    write();
  }

  const choice = (name) => {
    const box = { type: "radio", name: "correction", value: name, checked: name === "split" };
    return h("label", h("input", box, { onchange: () => choose(name) }), say(name));
  };
  const panel = h(
    "details.card.padded.correct",
    { oninput: ({ target }) => fields.contains(target) && write() },
    h("summary", say("correct")),
    h("p.kinds", Object.keys(forms).map(choice)),
    fields,
    written,
  );
  choose("split");
  written.replaceChildren(); // The boxes that it has just read are those of the view that is being left.
  return [panel, write];
}

// Each form gives its `fields`, and a `result` with the lines that go under its key and a note on what they will do.
function splitForm(story) {
  const follow = h("input", { type: "checkbox", name: "follow" });
  function result() {
    const ids = pickedIds();
    const groups = new Set(ids.map((id) => articles.get(id)?.duplicate_group_id));
    const copies = articlesOf(story).filter((article) => groups.has(article.duplicate_group_id)).length - ids.length;
    const line = `{articles: [${ids.join(", ")}]${follow.checked ? ", follow: true" : ""}}`;
    return { lines: ids.length ? [line] : [], note: copies > 0 && say("copiesMove", copies) };
  }
  return { fields: h("label", follow, say("follow")), result };
}

function mergeForm(story, write) {
  const others = h("div.others");
  let chosen;

  function oninput({ target }) {
    const [words, id] = [wordsOf(target.value), target.value.match(/[0-9a-f]{16}/)?.[0]];
    const fits = (other) => other !== story && words.length && holdsAll(other.headline, words);
    const offered = [...stories.values()].filter(fits).sort((a, b) => b.article_count - a.article_count);
    others.replaceChildren(...offered.slice(0, OTHERS_OFFERED).map(offer));
    chosen = id && findStory(id) !== story && id;
  }

  function offer(other) {
    const onclick = () => {
      chosen = other.story_id;
      others.replaceChildren();
      write();
    };
    return h("button", { onclick }, `${shortDay(other.first_day)} ${other.headline}`);
  }

  return {
    fields: [h("input", { name: "other", placeholder: say("mergeWith"), "aria-label": say("mergeWith"), oninput }), others],
    result: () => ({ lines: chosen ? [`[${story.story_id}, ${chosen}]`] : [] }),
  };
}

function editForm(story) {
  const period = h("select", { name: "period", "aria-label": say("period") }, periodOptions(story));
  const field = (tag, name) => h(tag, { name, placeholder: say(name), "aria-label": say(name) });
  const texts = [field("textarea", "headline"), field("textarea", "summary"), field("input", "by"), field("input", "why")];
  function result() {
    const given = texts.filter((text) => text.value.trim());
    const values = given.map((text) => `${text.name}: ${yamlText(text.value.trim())}`);
    const isWorded = given.some((text) => ["headline", "summary"].includes(text.name));
    return { lines: isWorded ? [`{story: ${story.story_id}, ${period.value}, ${values.join(", ")}}`] : [] };
  }
  return { fields: [period, texts], result };
}

// The days on which the story is known to have articles, and their weeks, latest first.
function periodOptions(story) {
  const withEvents = (eventsOfStory.get(story.story_id) ?? []).map((event) => event.day);
  const ranked = story.curve.map(([offset]) => addDays(story.curveSince, offset));
  const ownDays = [...new Set([story.first_day, story.last_day, ...withEvents, ...ranked])].sort().reverse();
  const weekName = (monday) => `${addDays(monday, 3).slice(0, 4)}-W${String(isoWeek(monday)).padStart(2, "0")}`;
  const weeks = [...new Set(ownDays.map(mondayOf))].map(weekName);
  const group = (key, names) =>
    h(
      "optgroup",
      { label: say(key) },
      names.map((name) => h("option", { value: `${key}: ${name}` }, name)),
    );
  return [group("day", ownDays), group("week", weeks)];
}

const hideForm = (story) => ({ result: () => ({ lines: [story.story_id] }) });
const takeDownForm = () => ({ result: () => ({ lines: pickedIds() }) });

// JSON's strings are YAML's too, but for some characters that YAML refuses or takes for line breaks.
function yamlText(text) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd");
  return JSON.stringify(whole).replace(/[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

// The clipboard's newer interface is missing from a page that is served over plain http.
function copyable(key, lines) {
  const text = h("pre", [`${key}:`, ...lines].join("\n  - "));
  const onclick = ({ target }) => {
    getSelection().selectAllChildren(text);
    if (document.execCommand("copy")) target.textContent = say("copied");
  };
  return [text, h("p", say("pasteHint")), h("button.copy", { onclick }, say("copy"))];
}
