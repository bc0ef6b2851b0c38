// Search. A served page asks for the whole lake. A file searches its stories' titles, summaries and keywords.

const RESULTS_SHOWN = 100;

let searchable;

function searchIndex() {
  return (searchable ??= [...stories.values()].map((story) => {
    const rows = [story, ...(topicsOfStory.get(story.story_id) ?? [])];
    const titles = [...rows.map((row) => row.headline), ...articlesOf(story).map((article) => article.title)];
    const texts = [...new Set([...titles, story.summary, ...rows.map((row) => row.keywords)])].filter(Boolean);
    return { story, texts, text: folded(texts.join("\n")), titles: folded(titles.join("\n")) };
  }));
}

function searchView(query = "") {
  const isId = /^[0-9a-f]{16}$/.test(query.trim());
  if (isId && (contents.is_served || findStory(query.trim()))) return storyView(query.trim());
  return contents.is_served ? lakeResults(query) : fileResults(query);
}

function lakeResults(query) {
  if (!query.trim()) return empty(say("search"));
  const reply = ask("search", query);
  const totals = reply?.stories && `${say("stories", reply.story_count)} · ${say("articles", reply.article_count)}`;
  const top = h("div.top", heading(say("search"), query, h("small", totals)));
  if (!totals) return [top, reply ? faultView(reply) : loading()];
  const rows = reply.stories.map((story) =>
    resultRow(
      story,
      markedPieces(story.headline),
      [markedPieces(story.snippet)],
      [modelMark(story), h("span", say("matches", story.matches))],
    ),
  );
  return [
    top,
    rows.length ? h("section.card", h("ol", rows)) : empty(say("noArticle")),
    reply.story_count > rows.length && hint(say("firstShown", rows.length), `${searchCommand(query)} --all`),
  ];
}

function fileResults(query) {
  const parsed = parseQuery(query);
  if (!parsed) return [h("div.top", heading(say("search"), query)), empty(say("badQuery"))];
  const { holds, wanted: words } = parsed;
  const holdsAlone = (text) => holds({ text: folded(text), titles: folded(text) });
  const found = searchIndex()
    .filter(holds)
    .map((hit) => ({ ...hit, inHeadline: holdsAlone(hit.story.headline) }))
    .sort((a, b) => b.inHeadline - a.inHeadline || b.story.article_count - a.story.article_count);
  const rows = found.slice(0, RESULTS_SHOWN).map(({ story, texts }) => {
    // Each word is shown somewhere: in one text if one has them all, and else in the first that has it.
    const whole = texts.find(holdsAlone);
    const shown = new Set(whole ? [whole] : words.map((word) => texts.find((text) => holdsAll(text, [word]))));
    const matches = [...shown].filter((text) => text && text !== story.headline).map((text) => marked(text, words));
    return resultRow(story, marked(story.headline, words), matches, counts(story, "article", "source"));
  });
  return [
    h("div.top", heading(say("search"), query, h("small", say("stories", found.length)))),
    query.trim() && hint(say("titlesOnly"), searchCommand(query)),
    rows.length ? h("section.card", h("ol", rows)) : empty(say("noMatch")),
    found.length > RESULTS_SHOWN && empty(say("firstShown", RESULTS_SHOWN)),
  ];
}

function resultRow(story, headline, matches, facts, summary = []) {
  const span = dayRange(earliest(story.first_day, addDays(story.last_day, 1 - SPARK_DAYS)), story.last_day);
  return h(
    story.curve ? "li.topic.result" : "li.topic.result.plain",
    h(
      "div.about",
      h("h2", h("a", { href: `#/story/${story.story_id}` }, headline)),
      summaryOf(summary),
      matches.map((match) => h("p.match", match)),
      h("p.facts", h("span", storySpan(story)), facts),
    ),
    story.curve && sparkline(heatOn(story, span.slice(-contents.limits.days))),
  );
}

const markedPieces = (pieces) => pieces.map((piece, n) => (n % 2 ? h("mark", piece) : piece));

function marked(text, words) {
  if (!words.length) return text;
  const matches = folded(text).matchAll(new RegExp(words.map((word) => word.source).join("|"), "g"));
  const cuts = [0, ...[...matches].flatMap((match) => [match.index, match.index + match[0].length])];
  return markedPieces(cuts.map((start, n) => text.slice(start, cuts[n + 1])));
}
