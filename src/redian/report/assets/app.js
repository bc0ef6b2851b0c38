// The address after # chooses the view, so that every view can be linked to and Back works.

const VIEWS = new Map([
  ["day", (...parts) => rankingView("day", ...parts)],
  ["week", (...parts) => rankingView("week", ...parts)],
  ["story", storyView],
  ["search", searchView],
  ["health", healthView],
]);

const $ = (selector) => document.querySelector(selector);
const put = (selector, ...children) => ($(selector).replaceChildren(), fill($(selector), children));

function route() {
  try {
    const [name, ...parts] = location.hash.slice(2).split("/").filter(Boolean).map(decodeURIComponent);
    if (VIEWS.has(name)) return [name, ...parts];
  } catch {
    // A mistyped address leads to the front page.
  }
  return ["day"];
}

function render() {
  const [name, ...parts] = route();
  const { limits, zone } = contents;
  const tab = (view) => h("a", { href: `#/${view}`, "aria-current": view === name && "page" }, say(view));
  document.documentElement.lang = locale;
  put("nav", ["day", "week", "health"].map(tab));
  put("#language", say("otherLanguage"));
  put("main", VIEWS.get(name)(...parts));
  put("footer", say("bounds", limits.days, limits.top, limits.articles, zone));
  $("#search").placeholder = $("#search").ariaLabel = say("search");
  $("#search").value = name === "search" ? (parts[0] ?? "") : "";
  $(".grid")?.scrollTo($(".grid").scrollWidth, 0);
}

function search(event) {
  if (event.isComposing) return; // Pinyin that is still being typed is no query.
  const address = event.target.value ? `#/search/${encodeURIComponent(event.target.value)}` : "#/day";
  history[route()[0] === "search" ? "replaceState" : "pushState"](null, "", address);
  render();
}

$("#search").addEventListener("input", search);
$("#search").addEventListener("compositionend", search);

$("#language").onclick = () => {
  locale = locale === "zh-CN" ? "en-GB" : "zh-CN";
  render();
};

// Airflow shows the page in a frame that has no tabs of its own, so Airflow's window opens the original.
$("main").onclick = (event) => {
  const link = event.target.closest("a.out");
  if (link && window.frameElement) {
    event.preventDefault();
    window.parent.open(link.href, "_blank", "noopener,noreferrer");
  }
};

// A new view starts at its top, but Back returns to where the reader was.
window.onhashchange = () => {
  render();
  if (!history.state) {
    history.replaceState("seen", "");
    scrollTo(0, 0);
  }
};

history.replaceState("seen", "");
render();
