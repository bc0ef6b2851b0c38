// What a served page asks for. A view gets nothing until the reply is there, and is then drawn again.

const RETRY_PAUSES_MS = [2000, 10000, 30000];

const replies = new Map();
const failures = new Map();
let [isAsking, askingView] = [false, undefined];

// One question at a time, since a search reads the whole lake. The next drawing asks whatever is wanted by then.
function ask(question, text) {
  const address = `${question}?${new URLSearchParams({ q: text })}`;
  if (replies.has(address)) return replies.get(address);
  askingView = location.hash;
  if (isAsking) return undefined;
  isAsking = true;
  fetch(address)
    .then((response) => (response.ok ? response.json() : Promise.reject(response)))
    .catch(({ status }) => (retryLater(address), { error: true, status }))
    .then((reply) => {
      replies.set(address, reply);
      isAsking = false;
      if (location.hash === askingView) render();
      // An error is shown once and not kept, so the next drawing asks again.
      if (reply.error) replies.delete(address);
    });
}

function retryLater(address) {
  const [count, view] = [failures.get(address) ?? 0, location.hash];
  failures.set(address, count + 1);
  if (count < RETRY_PAUSES_MS.length) setTimeout(() => location.hash === view && render(), RETRY_PAUSES_MS[count]);
}
