// One question on the page: its boxes, its suggestions and its keys.

const form = () => document.getElementById("question");
const inCard = (selector) => [...(form()?.querySelectorAll(selector) ?? [])];
const boxes = (name) => inCard(`.field input[name="${name}"]`);
const texts = (name) => boxes(name).map((box) => box.value);
const ticks = () => inCard('input[name="picked"]');
const isTicking = () => inCard('[data-several][aria-pressed="true"]').length > 0;
// The side that the suggestions spell.
const side = () => (form().dataset.kind === "english" ? "native" : "english");
const hasKeyboard = matchMedia("(hover: hover)").matches;

function readDraft() {
  return { native: texts("native"), english: texts("english"), picked: ticks().map((t) => t.value) };
}

function writeDraft(draft) {
  for (const name of ["native", "english"]) {
    draft[name].forEach((text, index) => {
      (boxes(name)[index] ?? addBox(boxes(name)[0].parentElement)).value = text;
    });
  }
  for (const tick of ticks()) tick.remove();
  draft.picked.forEach(toggleTick);
}

function addBox(field) {
  const button = field.querySelector("[data-add-spelling]");
  const existing = field.querySelectorAll("input");
  const box = existing[0].cloneNode();
  box.removeAttribute("id");
  box.setAttribute("aria-label", button.textContent.replace("+", "").trim());
  box.value = "";
  button.before(box);
  button.hidden = existing.length + 1 >= Number(field.dataset.max);
  return box;
}

// Suggestions

function offered() {
  const { offers, word, kind } = form().dataset;
  return new Map(Object.entries(JSON.parse(offers))).get(kind === "letter" ? texts("native")[0] : word) ?? [];
}

// Taken apart, so that half of a Hangul syllable or a letter without its dot is a beginning too.
const plain = (text) => text.normalize("NFD").toLowerCase();

// Brings up the spellings that start with what is typed. Others fill the rows left, so nothing jumps.
function narrow() {
  const all = offered();
  for (const tick of ticks()) if (!all.includes(tick.value)) tick.remove();
  const picked = ticks().map((tick) => tick.value);
  const typed = isTicking() ? "" : plain(texts(side())[0] ?? "").trim();
  const rows = inCard(".row");
  const fits = (spelling) => plain(spelling).startsWith(typed);
  const ranked = [...all.filter(fits), ...all.filter((spelling) => !fits(spelling))];
  // A ticked spelling is never out of sight.
  const unticked = ranked.filter((text) => !picked.includes(text)).slice(0, Math.max(rows.length - picked.length, 0));
  const shown = ranked.filter((text) => picked.includes(text) || unticked.includes(text));
  rows.forEach((row, index) => {
    const [pick, edit] = row.children;
    const spelling = shown[index] ?? "";
    pick.value = pick.firstChild.textContent = spelling;
    pick.ariaPressed = isTicking() ? String(picked.includes(spelling)) : null;
    edit.ariaLabel = `${(edit.title ||= edit.ariaLabel)} ${spelling}`;
    row.hidden = index >= all.length;
    row.classList.toggle("unlike", !fits(spelling));
  });
  for (const choices of inCard(".choices")) choices.hidden = !all.length;
  form().classList.toggle("is-empty", !Object.values(readDraft()).flat().some(Boolean));
}

function toggleTick(spelling) {
  const tick = ticks().find((each) => each.value === spelling);
  if (tick) return tick.remove();
  // An English prompt takes one pick; further spellings go in its boxes.
  if (side() === "native") ticks()[0]?.remove();
  const hidden = { type: "hidden", name: "picked", value: spelling };
  form().append(Object.assign(document.createElement("input"), hidden));
}

function changed() {
  form().dispatchEvent(new Event("input", { bubbles: true }));
}

function prepareCard() {
  if (ticks().length) inCard("[data-several]")[0].ariaPressed = "true";
  narrow();
  matchKeyboardToPalette();
  // On a phone, the keyboard would cover the words and spellings that are there to be tapped.
  const canTap = inCard(".choices:not([hidden]), .helpers").length > 0;
  inCard(hasKeyboard || !canTap ? ".field input" : "h1")[0].focus({ preventScroll: true });
}

// On to the English box if it is still empty, and otherwise save.
function advance() {
  const [english] = boxes("english");
  if (english && !english.value && !ticks().length) english.focus();
  else document.getElementById("save").click();
}

const ACTIONS = {
  "[data-add-spelling]": (button) => addBox(button.parentElement).focus(),
  "[data-helper]": (button) => {
    boxes("native")[0].value = button.dataset.helper;
    boxes("english")[0].value = "";
    if (hasKeyboard || !offered().length) boxes("english")[0].focus();
  },
  "[data-several]": (button) => {
    button.ariaPressed = String(!isTicking());
    for (const tick of ticks()) tick.remove();
  },
  ".edit": (button) => {
    const box = boxes(side()).at(-1);
    box.value = button.previousElementSibling.value;
    box.focus();
  },
  ".pick[aria-pressed]": (button) => toggleTick(button.value),
};

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(ACTIONS)) {
    const button = event.target.closest(`#question ${selector}`);
    if (!button) continue;
    event.preventDefault();
    act(button);
    return changed();
  }
});

document.addEventListener("input", () => form() && narrow());

document.addEventListener("keydown", (event) => {
  // AltGr, which types letters, shows as Alt with Ctrl on some systems and as neither on others.
  if (isComposing(event) || event.altKey || event.getModifierState("AltGraph")) return;
  const isTyping = event.target.matches(".field input");
  if (event.ctrlKey || event.metaKey) {
    // In a box with text, the browser's own undo is the one meant.
    if (event.code !== "KeyZ" || event.shiftKey || (isTyping && event.target.value)) return;
    event.preventDefault();
    if (!event.repeat) document.querySelector("#undo:not([hidden])")?.click();
  } else if (event.key === "Enter" && form()) {
    if (event.repeat) return event.preventDefault(); // A held key must not answer question after question.
    if (event.target.name !== "native" && !event.target.matches("body, h1")) return;
    event.preventDefault();
    advance();
  } else {
    // By the key's place, since other layouts put letters there: in a box, those are typed.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    if (!digit || (isTyping && !/^\p{Nd}$/u.test(event.key))) return;
    const [button] = inCard(`[data-key="${digit}"]`);
    // While a name is being typed, a slip onto a digit must not throw it away as a verdict.
    const isMidName = isTyping && event.target.value && button?.name === "outcome";
    if (!button?.offsetParent || !button.value || isMidName) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  }
});
