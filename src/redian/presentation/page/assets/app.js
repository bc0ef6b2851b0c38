// The address after # chooses the view, so that every view can be linked to and Back works.

const RANKING_VIEWS = [
  ["hours", hoursView],
  ["day", (...parts) => rankingView("day", ...parts)],
  ["week", (...parts) => rankingView("week", ...parts)],
  ["versions", versionsView],
  ["health", healthView],
];
const SUBJECT_VIEWS = [
  ["name", nameView],
  ["province", provinceView],
];
const DESK_VIEWS = [
  ["drafts", draftsView],
  ["messages", messagesView],
  ["corrections", correctionsView],
];
// A file that was made for one watchlist holds no ranking.
const VIEWS = new Map([
  ...(contents.watchlist ? [] : RANKING_VIEWS),
  ...(contents.subjects ? SUBJECT_VIEWS : []),
  ["watch", watchlistView],
  ...(contents.is_served ? DESK_VIEWS : []),
  ["story", storyView],
  ["search", searchView],
]);
const TABS = ["day", "week", "hours", watchlists.size && "watch", "name", "province", "health", "drafts", "corrections"].filter((name) => VIEWS.has(name));
const TYPING_PAUSE_MS = contents.is_served ? 400 : 0;

const $ = (selector) => document.querySelector(selector);
const put = (selector, ...children) => ($(selector).replaceChildren(), fill($(selector), children));

// The day and the filters that Daily and Weekly lead to, and the view that an emptied search returns to.
let [chosenDay, chosenFilters, beforeSearch] = [undefined, {}, "#/"];

function route() {
  try {
    const [name, ...parts] = location.hash.slice(2).split("/").filter(Boolean).map(decodeURIComponent);
    if (VIEWS.has(name)) return [name, ...parts];
  } catch {
    // A mistyped address leads to the front page.
  }
  return [TABS[0]];
}

function tab(view, current) {
  const day = ["day", "week"].includes(view) && chosenDay;
  return h(
    "a",
    { id: `${view}-tab`, href: day ? rankingAddress(view, day, chosenFilters) : `#/${view}`, "aria-current": view === current && "page" },
    say(view),
  );
}

function publishedNote() {
  return contents.published_at && say("publishedAt", localTime(contents.published_at));
}

function render() {
  leavePlace();
  writeOuterEntry("replaceState", location.hash, history.state);
  const [name, ...parts] = route();
  if (["day", "week"].includes(name)) [chosenDay, chosenFilters] = [parts[0] && dayNamed(name, parts[0]), filtersOf(parts.slice(1))];
  if (name !== "search") beforeSearch = location.hash || "#/";
  document.documentElement.lang = locale;
  showKeepingFocus(
    $("nav"),
    TABS.map((view) => tab(view, name)),
  );
  showKeepingFocus($("main"), VIEWS.get(name)(...parts));
  const span = shownDays.length ? `${shownDays[0]} – ${shownDays.at(-1)}` : "–";
  const bounds = say(contents.is_served ? "servedBounds" : "bounds", span, contents.limits.articles, contents.zone);
  put("footer", publishedNote(), bounds);
  put("#language", say("otherLanguage"));
  document.title = [$("h1")?.firstChild?.textContent, say(name), "热点 redian"].filter(Boolean).join(" · ");
  $("#search").placeholder = $("#search").ariaLabel = say("search");
  if (!typing) $("#search").value = name === "search" ? (parts[0] ?? "") : "";
  $(".grid")?.scrollTo($(".grid").scrollWidth, 0);
  returnToPlace();
  showStatus();
  followEdition();
}

let typing;

function search({ isComposing, target }) {
  clearTimeout(typing);
  const show = () => {
    typing = undefined;
    goTo(target.value ? `#/search/${encodeURIComponent(target.value)}` : beforeSearch, route()[0] === "search");
  };
  if (isComposing)
    typing = true; // Pinyin that is still being typed is no query.
  else if (TYPING_PAUSE_MS && target.value) typing = setTimeout(show, TYPING_PAUSE_MS);
  else show();
}

$("#search").addEventListener("input", search);
$("#search").addEventListener("compositionend", search);
$("#search").addEventListener("keydown", (event) => event.key === "Enter" && search(event));

$("#language").onclick = () => {
  locale = keptLocale(locale === "zh-CN" ? "en-GB" : "zh-CN");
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

window.onhashchange = render;
render();
