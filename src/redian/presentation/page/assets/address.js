// Moving between views. Airflow makes its frame anew at each reload, and the browser cannot go back through the history
// of a frame that is gone. So in a frame the entries of the history are Airflow's, and the frame only mirrors the current one.

const outer = contents.is_served && window.frameElement ? window.parent : undefined;

// Once the frame has loaded, Airflow adds the frame's path to its own. Either way it is the page that holds this frame.
function outerPage() {
  const path = outer.location.pathname;
  return (path.endsWith(location.pathname) ? path.slice(0, -location.pathname.length) : path).replace(/\/$/, "");
}

const firstOuterPage = outer && outerPage();

function writeOuterEntry(method, address, state) {
  if (!outer || outerPage() !== firstOuterPage) return;
  outer.history[method]({ ...outer.history.state, redian: state }, "", outer.location.pathname + outer.location.search + address);
}

function readOuterEntry() {
  const { location, history: { state } } = outer;
  history.replaceState(state?.redian ?? null, "", location.hash.startsWith("#/") ? location.hash : "#/");
}

// For what is typed: the first key makes an entry in the history, and the others change that entry.
function setAddress(address, isSameEntry, typedIn) {
  if (!isSameEntry) writeOuterEntry("pushState", address, { typedIn });
  history[isSameEntry || outer ? "replaceState" : "pushState"]({ typedIn }, "", address);
}

function goTo(address, isSameEntry, typedIn) {
  setAddress(address, isSameEntry || address === location.hash, typedIn);
  render();
}

// A field reports its change before the focus has reached the next one, so the drawing waits until it has.
function goFromField(field, addressOf) {
  field.value = field.value.trim();
  if (field.type === "search") field.defaultValue = field.value;
  const address = addressOf(field.value);
  setAddress(address, address === location.hash);
  setTimeout(render);
}

function followLink(event) {
  const address = event.target.closest("a[href^='#/']")?.getAttribute("href");
  if (!address || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  goTo(address);
}

function followOuterEntry() {
  if (outerPage() !== firstOuterPage) return; // Back has led to another of Airflow's pages.
  readOuterEntry();
  render();
}

if (outer) {
  document.addEventListener("click", followLink);
  outer.addEventListener("popstate", followOuterEntry);
  window.addEventListener("pagehide", () => outer.removeEventListener("popstate", followOuterEntry));
  if (!location.hash) readOuterEntry();
}
