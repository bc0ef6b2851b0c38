// What a served page asks for. A view gets nothing until the reply is there, and is then drawn again.

const replies = new Map();
let isAsking = false;

// One question at a time, since a search reads the whole lake. The next drawing asks whatever is wanted by then.
function ask(question, text) {
  const address = `${question}?${new URLSearchParams({ q: text })}`;
  if (replies.has(address) || isAsking) return replies.get(address);
  isAsking = true;
  fetch(address)
    .then((response) => (response.ok ? response.json() : Promise.reject()))
    .catch(() => ({ error: say("noAnswer") }))
    .then((reply) => {
      replies.set(address, reply);
      isAsking = false;
      if (["search", "story"].includes(route()[0])) render();
    });
}
