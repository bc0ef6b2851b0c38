// Stories whose headlines, keywords or articles' titles hold every word of a query.

const RESULTS_SHOWN = 100;

const folded = (text) => text.normalize("NFKC").toLowerCase();
let searchable;

function searchIndex() {
  return (searchable ??= [...stories.values()].map((story) => {
    const rows = [story, ...topicsOfStory.get(story.story_id)];
    const titles = [...new Set([...rows.map((row) => row.headline), ...articlesOf(story).map((a) => a.title)])];
    return { story, titles, text: folded([...titles, ...rows.map((row) => row.keywords)].join("\n")) };
  }));
}

function searchView(query = "") {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const holds = (text) => words.every((word) => text.includes(word));
  const named = findStory(words[0]);
  const found = searchIndex()
    .filter(({ story, text }) => story === named || holds(text))
    .map((hit) => ({ ...hit, inHeadline: holds(folded(`${hit.story.headline} ${hit.story.keywords}`)) }))
    .sort((a, b) => b.inHeadline - a.inHeadline || b.story.article_count - a.story.article_count);
  const rows = found.slice(0, RESULTS_SHOWN).map(({ story, titles }) => {
    const title = titles.find((text) => holds(folded(text)));
    return resultRow(story, title !== story.headline && title, words);
  });
  return [
    h("div.top", heading(say("search"), query, h("small", say("stories", found.length)))),
    rows.length ? h("section.card", h("ol", rows)) : empty(say("noMatch")),
    found.length > RESULTS_SHOWN && empty(say("firstShown", RESULTS_SHOWN)),
  ];
}

function resultRow(story, title, words) {
  const span = dayRange(earliest(story.first_day, addDays(story.last_day, 1 - SPARK_DAYS)), story.last_day);
  return h(
    "li.topic.result",
    h(
      "div.about",
      h("h2", h("a", { href: `#/story/${story.story_id}` }, marked(story.headline, words))),
      title && h("p.match", marked(title, words)),
      h("p.facts", h("span", storySpan(story)), counts(story, "article", "source")),
    ),
    sparkline(heatOn(story, span.slice(-contents.limits.days))),
  );
}

function marked(text, words) {
  const anyWord = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return anyWord ? text.split(new RegExp(`(${anyWord})`, "i")).map((part, n) => (n % 2 ? h("mark", part) : part)) : text;
}
