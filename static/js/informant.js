// The stream of questions: shows each card, posts its answer to the outbox, and says what happened.

const stage = document.getElementById("stage");
const statusLine = document.getElementById("status");
const undoButton = document.getElementById("undo");
// A typed answer waits this long for a warning before the next question is shown.
const PATIENCE_MS = 1500;
// A link waits this long for the site to show that it is there.
const LINK_PATIENCE_MS = 3000;
const IDLE_MS = 300_000;

let shown = null; // The id of the card on the stage.
let shownAt = 0;
let awaited = null; // The key of the answer that the stage is waiting on.
let undoable = null; // The last answer given.
// A card stored on an earlier visit may since have been answered on another device.
let isFromStorage = true;
let activeAt = Date.now();

function say(key, detail = "") {
  statusLine.textContent = `${statusLine.dataset[key]} ${detail}`.trim();
  statusLine.parentElement.dataset.tone = key;
}

function sayNothing() {
  statusLine.replaceChildren();
  statusLine.parentElement.dataset.tone = "";
}

function offerUndo(letter) {
  undoable = letter;
  undoButton.hidden = !letter;
}

// Puts the first card on the stage, or else `otherwise`.
function show(otherwise = document.getElementById("fetching").content.cloneNode(true)) {
  const [card] = store.read().cards;
  [shown, shownAt, awaited] = [card?.id, performance.now(), null];
  stage.replaceChildren(card ? parse(card.html) : otherwise);
  for (const example of document.querySelectorAll("[data-example]")) {
    example.hidden = "met" in example.dataset || example.dataset.example !== form()?.dataset.kind;
  }
  if (!card) return;
  if (card.hasFailed) inCard(".save")[0].before(document.getElementById("not-saved").content.cloneNode(true));
  prepareCard(card.draft);
  scrollTo(0, 0);
  inCard("[role=alert]")[0]?.scrollIntoView({ block: "center" });
}

function putBack(card, place = 0) {
  store.change((state) => {
    state.cards = state.cards.filter(({ id }) => id !== card.id);
    state.cards.splice(place, 0, card);
  });
}

function post(card, url, values) {
  const letter = { key: `${Date.now()} ${Math.random()}`, card, url, values };
  store.change((state) => {
    state.cards = state.cards.filter(({ id }) => id !== card.id);
    state.outbox.push(letter);
  });
  if (!courier.isOffline) say("sending");
  courier.sync();
  return letter;
}

const courier = new Courier({
  isShown: (card) => card.id === shown && !awaited && !isFromStorage,
  isWanted: () => courier.isOffline || !shown || Date.now() - activeAt < IDLE_MS,

  delivered(letter, html) {
    if (isUndo(letter)) {
      // The server has opened the question afresh, under a new id.
      const { id, url } = cardOf(parse(html).firstElementChild);
      store.change(({ cards, outbox }) => {
        const later = outbox.filter(({ card }) => card.id === letter.card.id);
        for (const each of later) each.url = each.url.replace(letter.card.url, url);
        for (const card of [...cards, ...later.map(({ card }) => card)]) {
          if (card.id === letter.card.id) Object.assign(card, { id, url });
        }
      });
      if (shown === letter.card.id) shown = id;
      if (undoable?.card.id === letter.card.id) Object.assign(undoable.card, { id, url });
      return say("undone");
    }
    statusLine.replaceChildren(parse(html));
    statusLine.parentElement.dataset.tone = statusLine.firstElementChild.dataset.tone;
  },

  dropped() {
    if (statusLine.parentElement.dataset.tone === "sending") sayNothing();
  },

  returned(letter, card) {
    const isOnStage = letter.key === awaited || !shown;
    putBack(card, isOnStage ? 0 : 1);
    unremember(letter);
    if (letter.key === undoable?.key) offerUndo(null);
    if (!isOnStage) return say("returned");
    sayNothing();
    show();
  },

  fetched(ahead) {
    document.getElementById("progress").replaceChildren(...ahead.querySelector(".progress").children);
    const { cards, outbox } = store.read();
    const isOver = awaited ? !outbox.length : !cards.some(({ id }) => id === shown);
    if (isOver) show(ahead.querySelector(".finished") ?? undefined);
    isFromStorage = false;
  },

  offline() {
    const { length } = store.read().outbox;
    if (length) say("unsent", length);
    if (awaited) show();
  },
});

// The card on the stage as it now stands. Another tab may have taken it from the store.
function cardOnStage() {
  const card = store.read().cards.find(({ id }) => id === shown) ?? cardOf(form());
  const seconds = card.seconds + (performance.now() - shownAt) / 1000;
  return { ...card, seconds, hasFailed: false };
}

document.addEventListener("answer", ({ detail: { values, before, verdict } }) => {
  const card = { ...cardOnStage(), draft: before };
  const warned = inCard("[name=warned]")[0]?.value ?? "";
  history.replaceState(null, "", sheet.dataset.home);
  const letter = post(card, card.url, { ...values, warned, seconds: card.seconds.toFixed(1) });
  offerUndo(letter);

  const { kind } = choice.question;
  if (values.outcome !== "skipped") {
    document.querySelector(`[data-example="${kind}"]`).dataset.met = "";
    const button = verdict ?? (choice.spellings.length ? null : inCard('[value="none-right"][data-key]')[0]);
    remember(letter, choice, button?.textContent ?? choice.spellings.join(", "), Boolean(button));
  }
  // A name for a letter may fill the next card's slot too, and typed text may draw a warning.
  const isTap = kind === "verify" || (kind === "english" && values.picked.length);
  const isSettled = isTap && !choice.typed.some(Boolean) && store.read().cards.length;
  if (isSettled || courier.isOffline) return show();
  awaited = letter.key;
  form().ariaBusy = "true";
  setTimeout(() => awaited === letter.key && show(), PATIENCE_MS);
});

// An undo follows its answer through the outbox, since the answer may have arrived unconfirmed.
undoButton.addEventListener("click", () => {
  const { card, values } = undoable;
  unremember(undoable);
  offerUndo(null);
  post(card, `${card.url}undo/`, values);
  putBack(card);
  say("undone");
  show();
});

document.addEventListener("choice", () => {
  if (awaited) return;
  store.change(({ cards }) => {
    const card = cards.find(({ id }) => id === shown);
    if (card) card.draft = choice.draft;
  });
});

// "Keep it as it was": the server has the earlier answer, so it is enough to drop the card.
stage.addEventListener("click", (event) => {
  if (!event.target.matches(".status a")) return;
  event.preventDefault();
  store.change((state) => (state.cards = state.cards.filter(({ id }) => id !== shown)));
  history.replaceState(null, "", sheet.dataset.home);
  offerUndo(null);
  say("kept");
  show();
  courier.sync();
});

function standInFor(path) {
  if (path === sheet.dataset.history) showGiven();
  else say("unreachable");
}

// Leaving waits for the outbox, so that the list is whole, and so that a dead link cannot cost them this page.
sheet.querySelector("header").addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const card = shown;
  let isLate = false;
  const timer = setTimeout(() => ((isLate = true), standInFor(link.pathname)), LINK_PATIENCE_MS);
  await courier.sync();
  clearTimeout(timer);
  if (courier.isOffline) return isLate || standInFor(link.pathname);
  // Not if they have given up and gone on answering.
  if (shown === card || !isLate) location.assign(link.href);
});

for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => (activeAt = Date.now()));
addEventListener("online", () => courier.sync());
document.addEventListener("visibilitychange", () => {
  shownAt = performance.now(); // Time spent elsewhere is not time spent on the question.
  if (!document.hidden) courier.sync();
});

// The page may be the service worker's old copy, so its own card leads only when it is a correction.
function start() {
  const sent = form() && cardOf(form());
  const isCorrection = form()?.matches("[data-correction]");
  isFromStorage = !isCorrection;
  store.change((state) => {
    const draft = state.cards.find(({ id }) => id === sent?.id)?.draft;
    const isWorthKeeping = (card) => card.isReturned || !parse(card.html).querySelector("[data-correction]");
    state.cards = state.cards.filter(isWorthKeeping);
    // Cards fetched in other words are fetched again, unless they have been begun.
    if (state.words !== sheet.dataset.words) state.cards = state.cards.filter((card) => card.draft);
    const isFirstVisit = state.words !== sheet.dataset.words && !state.cards.length && !state.outbox.length;
    if (sent && (isCorrection || isFirstVisit)) {
      state.cards = [{ ...sent, draft }, ...state.cards.filter(({ id }) => id !== sent.id)];
    }
    state.words = sheet.dataset.words;
  });
  show(stage.querySelector(".finished") ?? undefined);
  if (location.pathname !== sheet.dataset.path) {
    standInFor(location.pathname);
    history.replaceState(null, "", sheet.dataset.home);
  }
  courier.sync();
}

// Only over HTTPS or on this machine. Elsewhere, what is stored waits until the page can be loaded.
async function keepForReloads() {
  const { worker, home, links, linkHash } = sheet.dataset;
  const { scope } = await navigator.serviceWorker.register(worker, { scope: home });
  const cache = await caches.open(`onoma ${scope}`);
  if (linkHash) {
    await navigator.serviceWorker.register(worker, { scope: links });
    await cache.put(links + linkHash, new Response(scope));
  }
  // The first visit loads its files before the worker exists. The page is kept once they are.
  const keep = async (address) => (await cache.match(address, { ignoreVary: true })) ?? cache.add(address);
  await Promise.all([...document.querySelectorAll("script[src], link[href]")].map((e) => keep(e.src || e.href)));
  await keep(home);
}

start();
if (navigator.serviceWorker) keepForReloads().catch(() => {});
