// The pieces that views share. Text reaches the document only as text nodes and attribute values.

function fill(node, children) {
  for (const child of children.flat(Infinity)) {
    if (child?.constructor === Object) {
      for (const [name, value] of Object.entries(child)) {
        if (name.startsWith("on")) node[name] = value;
        else if (name.startsWith("--")) node.style.setProperty(name, value);
        else if (value) node.setAttribute(name, value);
      }
    } else if (child) node.append(child);
  }
  return node;
}

// h("a.class", {attributes}, ...children). Children that are null, false or 0 are left out.
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), [{ class: classes.join(" ") }, children]);
}

const svg = (tag, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), children);

function originalLink(article, ...children) {
  if (!/^https?:\/\//i.test(article.url ?? "")) return h("span", children);
  return h("a.out", { href: article.url, target: "_blank", rel: "noopener noreferrer" }, children);
}

// Each sentence is [text, source, url], and links to the article that it is from.
const modelMark = (line) => line.has_model_words && h("span.tag", say("byModel"));

function summaryOf(sentences) {
  const linked = sentences.map(([text, source, url]) => originalLink({ url }, { title: outletName(source) }, text));
  return sentences.length && h("p.summary", linked);
}

function sparkline(values) {
  const [width, height, peak] = [120, 36, Math.max(...values, 1)];
  const points = values.map((value, n) => [3 + (n * (width - 6)) / (values.length - 1), 33 - (30 * value) / peak]);
  const [cx, cy] = points.at(-1);
  return svg(
    "svg",
    { class: "spark", viewBox: `0 0 ${width} ${height}`, role: "img" },
    svg("title", `${say("heatByDay")}: ${values.join(", ")}`),
    svg("polygon", { points: `3,33 ${points.join(" ")} ${cx},33` }),
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx, cy, r: 2.6 }),
  );
}

// Each bar is {day, value, href, state}.
function barChart(bars, caption) {
  const peak = Math.max(...bars.map((bar) => bar.value));
  const drawn = bars.map(({ day, value, href, state }) => {
    const title = `${longDay(day)} · ${value.toLocaleString()}`;
    return h("a", { href, title, class: state, tabindex: "-1" }, h("i", { "--share": value / (peak || 1) }));
  });
  const ends = [bars[0].day, bars.at(-1).day].map((day) => h("span", shortDay(day)));
  return h(
    "figure.chart",
    h(bars.length > 100 ? "div.bars.dense" : "div.bars", drawn),
    h("figcaption", ends[0], h("span", `${caption} · ${say("peak", peak)}`), ends[1]),
  );
}

function keywords(row) {
  const words = (row.keywords ?? "").split(", ").filter(Boolean);
  return h(
    "p.keywords",
    words.map((word) => h("a", { href: `#/search/${encodeURIComponent(word)}` }, word)),
  );
}

// A count of originals or of sources says nothing if it is that of the articles.
function counts(row, ...nouns) {
  const isTelling = (noun) => !["original", "source"].includes(noun) || row[`${noun}_count`] !== row.article_count;
  return nouns.filter(isTelling).map((noun) => h("span", say(`${noun}s`, row[`${noun}_count`])));
}

const heading = (kicker, ...title) => h("div", h("p.kicker", kicker), h("h1", title));
const empty = (...children) => h("p.empty", children);
const loading = () => h("p.empty.loading", { role: "status" }, say("loading"));
const clockOf = (clock) => h("time", clock ?? h("abbr", { title: say("unknownTime") }, "--:--"));
const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;
// A served page names its home, since the reader's shell may be in any folder.
const commandCode = (command) => h("code", command, contents.home && ` --home ${shellWord(contents.home)}`);
// A space keeps a query such as -5℃ from being taken for an option.
const searchCommand = (query) => `redian search ${shellWord(query.replace(/^-/, " -"))}`;
const hint = (words, command) => h("p.notice", words, " ", commandCode(command));
const notHere = (what, command) => empty(say("notHere", what), " ", commandCode(command));
