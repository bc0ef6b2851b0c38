// A served page follows each publish by loading itself again, which also drops every reply that it has kept.

const FOLLOW_PAUSE_MS = 5000;

let [isChecking, typedAt] = [false, 0];

// A half-written correction or query outlasts an ordinary publish, but nothing outlasts a takedown.
const isAtWork = () => document.querySelector("details.correct[open]") || Date.now() - typedAt < FOLLOW_PAUSE_MS;

async function followEdition() {
  if (!contents.is_served || isChecking || document.hidden) return;
  isChecking = true;
  try {
    const response = await fetch("edition", { signal: AbortSignal.timeout(4 * FOLLOW_PAUSE_MS) });
    // Without a login the page would hear of no takedown, so it gives way to the login.
    if ([401, 403].includes(response.status)) return loadAgain();
    const { edition = contents.edition, takedowns } = await response.json();
    if (edition !== contents.edition && (takedowns !== contents.takedowns || !isAtWork())) return loadAgain();
  } catch {
    // The server is away, and the next check asks again.
  }
  isChecking = false;
}

function loadAgain() {
  leavePlace();
  history.replaceState({ ...history.state, place: places.get(shownEntry) }, "");
  document.querySelector("main").replaceChildren(loading());
  location.reload();
}

if (contents.is_served) {
  if (history.state?.place) places.set(history.state.key, history.state.place);
  setInterval(followEdition, FOLLOW_PAUSE_MS);
  document.addEventListener("visibilitychange", followEdition);
  document.addEventListener("input", () => (typedAt = Date.now()));
}
