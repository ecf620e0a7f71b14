// The card on the page: it draws its choice, and turns taps and keys into changes of it.

const form = () => document.getElementById("question");
const inCard = (selector) => [...(form()?.querySelectorAll(selector) ?? [])];
const boxes = (name) => inCard(`.field input[name="${name}"]`);
const hasKeyboard = matchMedia("(hover: hover)").matches;
// The second half of a double tap must not land on what the first half brought up.
const SETTLE_MS = 250;

let choice = null;

function prepareCard(draft) {
  choice = new Choice(questionOf(form()), draft ?? sentByServer());
  draw();
  matchKeyboardToPalette();
  settle();
  // On a phone, the keyboard would cover the words and spellings that are there to be tapped.
  const canTap = inCard(".choices:not([hidden]), .helpers").length > 0;
  inCard(hasKeyboard || !canTap ? ".field input" : "h1")[0].focus({ preventScroll: true });
}

// The earlier answer of a correction, or the reply that drew a warning.
const sentByServer = () => JSON.parse(form().dataset.state ?? "{}");

function settle() {
  const card = form();
  card.classList.add("settling");
  setTimeout(() => card.classList.remove("settling"), SETTLE_MS);
}

// Drawing

function draw() {
  form().dataset.mode = choice.mode;
  form().classList.toggle("is-empty", !choice.spellings.length);
  drawBoxes();
  drawRows();
  drawButtons();
}

function drawBoxes() {
  const [first, ...others] = boxes(choice.side);
  const [add] = inCard("[data-add-spelling]");
  for (const box of others.slice(choice.typed.length - 1)) box.remove();
  while (boxes(choice.side).length < choice.typed.length) {
    const box = first.cloneNode();
    box.removeAttribute("id");
    box.setAttribute("aria-label", add.textContent.replace("+", "").trim());
    add.before(box);
  }
  add.hidden = choice.typed.length >= Number(add.parentElement.dataset.max);
  for (const name of ["native", "english"]) {
    boxes(name).forEach((box, index) => {
      // Writing even the same text would end an input method's composition.
      const text = choice.values[name][index] ?? "";
      if (box.value !== text) box.value = text;
    });
  }
}

function drawRows() {
  inCard(".row").forEach((row, index) => {
    const [pick, edit] = row.children;
    const spelling = choice.shown[index] ?? "";
    const isPicked = choice.picked.includes(spelling);
    pick.value = pick.firstChild.textContent = spelling;
    pick.ariaPressed = choice.mode === SEVERAL || isPicked ? String(isPicked) : null;
    edit.ariaLabel = `${(edit.title ||= edit.ariaLabel)} ${spelling}`;
    row.hidden = !spelling;
    row.classList.toggle("unlike", !isPicked && !choice.completes(spelling));
    row.classList.toggle("refused", choice.isRefused(spelling));
  });
  for (const choices of inCard(".choices")) choices.hidden = !choice.shown.length;
}

function drawButtons() {
  for (const button of inCard("[data-several]")) {
    button.ariaPressed = String(choice.mode === SEVERAL);
    button.disabled = choice.spellings.length > 1;
  }
  for (const button of inCard('[value="none-right"][data-key]')) button.ariaPressed = String(choice.mode === NONE);
  for (const list of inCard("#chosen")) list.textContent = choice.spellings.join(" · ");
  // A warning is about the text that drew it.
  const words = (each) => JSON.stringify([each.name, each.spellings]);
  const isAsWarned = words(choice) === words(new Choice(choice.question, sentByServer()));
  for (const label of inCard("[data-anyway]")) label.textContent = label.dataset[isAsWarned ? "anyway" : "plain"];
  for (const button of inCard("[data-separate]")) button.hidden = !isAsWarned;
}

// Changing

function changed() {
  draw();
  form().dispatchEvent(new Event("choice", { bubbles: true }));
}

// `before` is what Undo brings back: a slip of the finger must not cost what was typed.
function finish(before, verdict) {
  const values = { ...choice.values, outcome: verdict?.value ?? choice.values.outcome };
  form().dispatchEvent(new CustomEvent("answer", { bubbles: true, detail: { values, before, verdict } }));
}

// On to the English box if it is still empty, and otherwise save.
function advance() {
  if (choice.side === "english" && !choice.spellings.length && choice.mode !== NONE) boxes("english")[0].focus();
  else document.getElementById("save").click();
}

const focusLastBox = () => boxes(choice.side).at(-1).focus();

function showWaysToSave() {
  settle();
  inCard(".save")[0].scrollIntoView({ block: "nearest" });
}

// Each button changes the choice, which says whether the answer is complete. If not, a step may follow.
const ACTIONS = {
  ".pick": [(button) => choice.tap(button.value)],
  ".edit": [(button) => choice.mend(button.previousElementSibling.value), focusLastBox],
  "[data-add-spelling]": [() => choice.addBox(), focusLastBox],
  "[data-several]": [() => choice.toggleSeveral()],
  "[data-separate]": [(button) => choice.type(JSON.parse(button.dataset.separate)), settle],
  '[value="none-right"][data-key]': [() => choice.toggleNone(), showWaysToSave],
  "[data-without]": [() => choice.refuseAll()],
  "[data-helper]": [
    (button) => void (choice = new Choice(choice.question, { native: [button.dataset.helper] })),
    () => (hasKeyboard || !choice.offered.length) && focusLastBox(),
  ],
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("#question button");
  const [, [act, follow] = []] = Object.entries(ACTIONS).find(([selector]) => button?.matches(selector)) ?? [];
  if (!act) return;
  event.preventDefault();
  if (form().ariaBusy) return;
  const before = choice.draft;
  const isComplete = act(button);
  changed();
  if (isComplete) finish(before);
  else follow?.();
});

document.addEventListener("submit", (event) => {
  if (event.target !== form()) return;
  event.preventDefault();
  if (!form().ariaBusy) finish(choice.draft, event.submitter?.closest(".verdicts button, .verdict"));
});

document.addEventListener("input", ({ target }) => {
  if (!form()?.contains(target)) return;
  if (target.name === choice.side) choice.type(boxes(choice.side).map((box) => box.value));
  else choice.setName(target.value);
  changed();
});

document.addEventListener("keydown", (event) => {
  // AltGr, which types letters, shows as Alt with Ctrl on some systems and as neither on others.
  if (isComposing(event) || event.altKey || event.getModifierState("AltGraph")) return;
  if (document.querySelector("dialog[open]")) return;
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
    if (!button?.offsetParent) return;
    // While a name is being typed, a slip onto a digit must not throw it away for something else.
    const isMidName = isTyping && event.target.value;
    if (isMidName && !(button.matches(".pick") && choice.completes(button.value))) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  }
});
