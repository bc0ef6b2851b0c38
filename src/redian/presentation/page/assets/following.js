// A served page follows each publish by loading itself again, which also drops every reply that it has kept.

const FOLLOW_PAUSE_MS = 5000;
const PUBLISHING_PAUSE_MS = 1000;
const CLICK_PAUSE_MS = 2000;

let [isChecking, checkedAt, busyUntil] = [false, 0, 0];

// A half-written correction or query outlasts an ordinary publish, but nothing outlasts a takedown.
// An editor's further corrections are waited for too, since the page shows them already.
const isAtWork = () =>
  document.querySelector("details.correct[open], dialog[open], [aria-busy]") ||
  Date.now() < busyUntil ||
  (desk.last && desk.publishing);

async function followEdition() {
  if (!contents.is_served || isChecking || document.hidden) return;
  [isChecking, checkedAt] = [true, Date.now()];
  try {
    const response = await fetch("edition", { signal: AbortSignal.timeout(4 * FOLLOW_PAUSE_MS) });
    // Without a login the page would hear of no takedown, so it gives way to the login.
    if ([401, 403].includes(response.status)) return loadAgain(true);
    const { edition = contents.edition, takedowns } = await response.json();
    if (edition !== contents.edition && takedowns !== contents.takedowns) return loadAgain(true);
    await refreshDesk().catch(showDeskFailure);
    if (edition !== contents.edition && !isAtWork()) {
      // The server writes the new page while this one can still be used, so the change itself is quick.
      await (await fetch(location.pathname, { signal: AbortSignal.timeout(4 * FOLLOW_PAUSE_MS) })).blob();
      if (!isAtWork()) return loadAgain(false);
    }
  } catch {
    // The server is away, and the next check asks again.
  }
  isChecking = false;
}

function showDeskFailure(error) {
  const isNews = !desk.failure;
  desk.failure = error.message;
  if (isNews && route()[0] === "corrections") render();
}

function loadAgain(mustForget) {
  leavePlace();
  history.replaceState({ ...history.state, place: places.get(shownEntry), desk: keptOfDesk(!mustForget) }, "");
  if (mustForget) {
    document.querySelector("dialog")?.remove();
    document.querySelector("main").replaceChildren(loading());
  }
  location.reload();
}

if (contents.is_served) {
  if (history.state?.place) places.set(history.state.key, history.state.place);
  const isDue = () => isPublishing() || Date.now() - checkedAt >= FOLLOW_PAUSE_MS;
  setInterval(() => isDue() && followEdition(), PUBLISHING_PAUSE_MS);
  document.addEventListener("visibilitychange", followEdition);
  const stayFor = (pause) => () => (busyUntil = Math.max(busyUntil, Date.now() + pause));
  document.addEventListener("input", stayFor(FOLLOW_PAUSE_MS));
  for (const name of ["pointerdown", "keydown", "wheel", "touchmove"]) document.addEventListener(name, stayFor(CLICK_PAUSE_MS), { passive: true });
}
