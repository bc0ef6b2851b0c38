// Keeping the reader's place while views are drawn anew: the focus, and for Back the scrolling and what was unfolded.

const places = new Map();
let shownEntry;

history.scrollRestoration = "manual";

// Each entry of the history gets a key, under which its place is kept when it is left.
function leavePlace() {
  const unfolded = [...document.querySelectorAll("main details")].map((one) => one.open);
  // A view that still waits for the server is too short to have reached its place.
  if (!document.querySelector("main > .loading")) places.set(shownEntry, { top: scrollY, unfolded });
  if (!history.state?.key) history.replaceState({ ...history.state, key: Math.random() }, "");
  shownEntry = history.state.key;
}

function returnToPlace() {
  const { top, unfolded } = places.get(shownEntry) ?? { top: 0, unfolded: [] };
  document.querySelectorAll("main details").forEach((one, n) => (one.open = unfolded[n] ?? false));
  scrollTo(0, top);
}

function showKeepingFocus(main, view) {
  const [focused, fresh] = [document.activeElement, h("main", view)];
  const twin = focused.id && main.contains(focused) && fresh.querySelector(`#${CSS.escape(focused.id)}`);
  if (twin && isInUse(focused, twin)) return replaceAround(focused, twin, main);
  main.replaceChildren(...fresh.childNodes);
  if (twin) twin.focus({ preventScroll: true });
}

// A filter's field is in use even while it is empty or has words that are not yet in the address.
function isInUse(field, twin) {
  if (!field.matches(".filter :is(input, select)")) return twin.value && twin.value === field.value;
  return twin.value === field.value || (field.type === "search" && field.value !== field.defaultValue);
}

// A field forgets its caret, half-typed pinyin or a half-typed date if it is so much as moved, so it stays while all around it is replaced.
function replaceAround(kept, twin, root) {
  for (; kept !== root; [kept, twin] = [kept.parentNode, twin.parentNode]) {
    for (const old of [...kept.parentNode.childNodes]) if (old !== kept) old.remove();
    const fresh = [...twin.parentNode.childNodes];
    const place = fresh.indexOf(twin);
    kept.before(...fresh.slice(0, place));
    kept.after(...fresh.slice(place + 1));
  }
}
