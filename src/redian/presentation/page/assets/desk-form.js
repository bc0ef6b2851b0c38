// The frame of every correction's form. On the desk it ends in a button that saves, and in a file in lines to copy.

// Each of `forms` makes {fields, result}. A result has the `key` of corrections.yaml, the `lines` under it, and a `note`.
// Returns the `element`, and `write`, for when something outside it changes the result.
function correctionForm(forms, first, { seen, fault, onChoose, onSaved }) {
  const [fields, written, trouble] = [h("div.fields"), h("div.written"), h("div.trouble", { role: "alert" })];
  const why = h("input", { name: "why", autocomplete: "off", placeholder: say("whyField"), "aria-label": say("whyField") });
  const made = {};
  let chosen;

  async function save(isOverruling) {
    const { key, lines, replaced } = made[chosen].result();
    try {
      await sendCorrection({ [key]: lines }, why.value.trim(), isOverruling ? undefined : seen, replaced);
      onSaved();
    } catch (error) {
      tell(error);
    }
  }

  function tell(error) {
    const current = error.status === 409 && error.body?.current;
    if (!current) return trouble.replaceChildren(h("p.notice.bad", say("notSaved", error.message)));
    const who = current.made_by ? say("changedBy", current.made_by) : say("changedMeanwhile");
    trouble.replaceChildren(h("div.notice.conflict", h("p", who), h("p", h("b", current.headline)), h("p", current.summary)));
    write();
  }

  function ending(key, lines) {
    const isOverruling = Boolean(trouble.querySelector(".conflict"));
    const disabled = !lines.length && "disabled";
    if (key !== "take_down") return deskButton(".primary.save", say(isOverruling ? "keepMine" : "save"), () => save(isOverruling), { disabled });
    // Airflow's frame allows no confirm(), so the form itself asks. Cancel comes where the first click was.
    const ask = () =>
      written.replaceChildren(
        h("button.act.cancel", { type: "button", onclick: write }, say("cancel")),
        h("div.notice.bad.asking", h("p", say("takeDownAsk", lines.length)), h("ul", lines.map((id) => h("li", articles.get(id)?.title ?? id)))),
        deskButton(".primary.sure", say("takeDownSure"), () => save(true)),
      );
    return h("button.act.primary.save", { type: "button", disabled, onclick: ask }, say("takeDownNext"));
  }

  function write() {
    const { key, lines = [], note } = made[chosen].result();
    written.replaceChildren();
    fill(written, [note && h("p.note", note), contents.is_served ? ending(key, lines) : lines.length && copyable(key, lines)]);
  }

  function choose(name) {
    chosen = name;
    made[name] ??= forms[name](write);
    onChoose?.();
    fields.replaceChildren();
    fill(fields, [h("p.hint", say(`${name}Hint`)), made[name].fields]);
    write();
  }

  const choice = (name) => {
    const box = { type: "radio", name: "correction", value: name, checked: name === first };
    return h("label", h("input", box, { onchange: () => choose(name) }), say(name));
  };
  const element = h(
    "div.correcting",
    { oninput: ({ target }) => fields.contains(target) && write() },
    h("p.kinds", Object.keys(forms).map(choice)),
    fields,
    contents.is_served && why,
    h("div.ending", trouble, written),
  );
  choose(first);
  if (fault) tell(fault);
  return { element, write };
}

// Writes a value in YAML's one-line style. Only an editor's own words need quotes.
function yamlOf(value, key) {
  if (Array.isArray(value)) return `[${value.map((one) => yamlOf(one)).join(", ")}]`;
  if (typeof value === "object") return `{${Object.entries(value).map(([name, one]) => `${name}: ${yamlOf(one, name)}`).join(", ")}}`;
  return ["headline", "summary", "by", "why"].includes(key) ? yamlText(value) : String(value);
}

// JSON's strings are YAML's too, but for some characters that YAML refuses or takes for line breaks.
function yamlText(text) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd");
  return JSON.stringify(whole).replace(/[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

// The clipboard's newer interface is missing from a page that is served over plain http.
function copyable(key, lines) {
  const text = h("pre", [`${key}:`, ...lines.map((line) => yamlOf(line))].join("\n  - "));
  const onclick = ({ target }) => {
    getSelection().selectAllChildren(text);
    if (document.execCommand("copy")) target.textContent = say("copied");
  };
  return [text, h("p", say("pasteHint")), h("button.act.copy", { onclick }, say("copy"))];
}
