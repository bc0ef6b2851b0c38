// The lines for corrections.yaml that split a story, or merge it with another.

const OTHERS_OFFERED = 5;

// A box in the timeline, which shows while the corrections are open. An event's id is its first article's.
const picker = (id) => h("input.pick", { type: "checkbox", value: id, "aria-label": say("pick"), onchange: showSplit });

function corrections(story) {
  const [others, merge] = [h("div.others"), h("div.merge")];
  const choose = (id) => (others.replaceChildren(), showLine(merge, "merge", [story.story_id, id]));

  function oninput({ target }) {
    const [words, id] = [wordsOf(target.value), target.value.match(/[0-9a-f]{16}/)?.[0]];
    const fits = (other) => other !== story && words.length && holdsAll(other.headline, words);
    const offered = [...stories.values()].filter(fits).sort((a, b) => b.article_count - a.article_count);
    const offer = (other) =>
      h("button", { onclick: () => choose(other.story_id) }, `${shortDay(other.first_day)} ${other.headline}`);
    merge.replaceChildren();
    others.replaceChildren(...offered.slice(0, OTHERS_OFFERED).map(offer));
    if (id && findStory(id) !== story) choose(id);
  }

  return h(
    "details.card.padded.correct",
    h("summary", say("correct")),
    [h("p", say("splitHint")), h("div.split-off")],
    [
      h("p", say("mergeHint")),
      h("input", { placeholder: say("mergeWith"), "aria-label": say("mergeWith"), oninput }),
      others,
      merge,
    ],
  );
}

function showSplit() {
  const ids = [...document.querySelectorAll(".pick:checked")].map((box) => box.value);
  ids.length ? showLine($(".split-off"), "split", ids) : $(".split-off").replaceChildren();
}

// The clipboard's newer interface is missing from a page that is served over plain http.
function showLine(place, key, ids) {
  const line = h("pre", `${key}:\n  - [${ids.join(", ")}]`);
  const onclick = ({ target }) => {
    getSelection().selectAllChildren(line);
    if (document.execCommand("copy")) target.textContent = say("copied");
  };
  place.replaceChildren(line, h("p", say("pasteHint")), h("button.copy", { onclick }, say("copy")));
}
