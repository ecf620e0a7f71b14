// What this device keeps until the server has it: questions fetched ahead, drafts and answers.

const sheet = document.getElementById("sheet");
const RETRY_MS = 3000;
const POLL_MS = 10_000;
const RENEW_HOLDS_MS = 120_000;
// No connection, or a proxy that cannot reach the site.
const OUTAGES = [0, 429, 502, 503, 504];
const NEEDS_ANOTHER_LOOK = 422;

// A card is {id, url, html, draft, seconds}; a letter in the outbox is {key, card, url, values}.
// An undo has the values of the answer that it takes back.
const store = {
  state: { cards: [], outbox: [] },

  // Read afresh each time, since another tab may have written.
  read() {
    try {
      if (!this.isInMemory) this.state = JSON.parse(localStorage.getItem(sheet.dataset.store)) ?? this.state;
    } catch {
      // Storage is switched off: the page still works until it is closed.
    }
    return this.state;
  },

  change(edit) {
    edit(this.read());
    try {
      localStorage.setItem(sheet.dataset.store, JSON.stringify(this.state));
    } catch {
      this.isInMemory = true;
    }
  },
};

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

function cardOf(element) {
  return { id: element.dataset.id, url: element.getAttribute("action"), html: element.outerHTML, seconds: 0 };
}

async function request(verb, url, values) {
  const token = /(?:^|; )onoma_csrf=([^;]*)/.exec(document.cookie)?.[1] ?? "";
  let reply = { status: 0 };
  const handler = (_, { xhr }) => {
    // A Wi-Fi sign-in page answers any request with 200, which is as good as no connection.
    const isImpostor = xhr.status === 200 && !xhr.getResponseHeader("Onoma-Fragment");
    reply = { status: isImpostor ? 0 : xhr.status, html: xhr.responseText, isShutOut: xhr.getResponseHeader("HX-Refresh") };
  };
  const options = { source: sheet, values, handler, headers: { "X-CSRFToken": token } };
  await htmx.ajax(verb, url, options).catch(() => {});
  // The link was revoked. The outbox waits for a new one.
  if (reply.isShutOut) location.reload();
  return reply.isShutOut ? { status: 0 } : reply;
}

const isUndo = (letter) => letter.url.endsWith("/undo/");

// With the question as it was shown, which a site restored from a backup may no longer have.
function fieldsOf({ card, values }) {
  const { question, name, offered } = new Choice(questionOf(parse(card.html).firstElementChild), values);
  const asked = { number: question.original, kind: question.kind, text: question.word, position: question.position, name, offered };
  return { ...values, ...Object.fromEntries(Object.entries(asked).map(([field, value]) => [`asked-${field}`, value])) };
}

// Sends the outbox in order and then fetches questions, one request at a time.
class Courier {
  isOffline = false;
  #round = null;
  #timer = 0;

  constructor(listener) {
    this.listener = listener;
  }

  sync() {
    clearTimeout(this.#timer);
    return (this.#round ??= this.#run().finally(() => {
      this.#round = null;
      const wait = this.isOffline ? RETRY_MS : store.read().cards.length ? RENEW_HOLDS_MS : POLL_MS;
      // A forgotten tab must let go of its questions.
      this.#timer = setTimeout(() => this.listener.isWanted() && this.sync(), wait);
    }));
  }

  async #run() {
    let hasMore = true;
    while (hasMore || store.read().outbox.length) {
      const [letter] = store.read().outbox;
      const have = store.read().cards.map((card) => card.id);
      const reply = await (letter
        ? request("POST", letter.url, fieldsOf(letter))
        : request("GET", sheet.dataset.ahead, { have: have.join(",") }));
      // An undo has no card to hand back, so like a fetch it can only be tried again.
      const mustRetry = reply.status >= 500 && (!letter || isUndo(letter));
      this.isOffline = OUTAGES.includes(reply.status) || mustRetry || (!letter && reply.status !== 200);
      if (this.isOffline) return this.listener.offline();
      if (letter) this.#deliver(letter, reply);
      hasMore = letter ? true : this.#receive(parse(reply.html).firstElementChild);
    }
  }

  #deliver(letter, { status, html }) {
    const isWaiting = store.read().outbox.some(({ key }) => key === letter.key);
    store.change((state) => (state.outbox = state.outbox.filter(({ key }) => key !== letter.key)));
    if (status === 200) return this.listener.delivered(letter, html);
    // No second look at what another tab has dealt with, has been undone since, or says nothing.
    const isUndone = store.read().outbox.some(({ card }) => card.id === letter.card.id);
    if (!isWaiting || isUndone || isUndo(letter) || letter.values.outcome === "skipped") return this.listener.dropped();
    const card = { ...letter.card, draft: letter.values, hasFailed: status !== NEEDS_ANOTHER_LOOK, isReturned: true };
    if (!card.hasFailed) card.html = html;
    this.listener.returned(letter, card);
  }

  #receive(ahead) {
    const open = ahead.dataset.open.split(" ");
    store.change((state) => {
      // A card that they have begun, or are looking at, stays even if it is no longer needed.
      const stays = (card) => open.includes(card.id) || card.draft || this.listener.isShown(card);
      state.cards = state.cards.filter(stays);
      const known = [...state.cards, ...state.outbox.map(({ card }) => card)].map(({ id }) => id);
      const sent = [...ahead.querySelectorAll("form")].map(cardOf);
      state.cards.push(...sent.filter((card) => !known.includes(card.id)));
    });
    this.listener.fetched(ahead);
    return "more" in ahead.dataset;
  }
}
