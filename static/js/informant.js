// The informant's page: more spellings, the palette of letters and the keyboard.

const question = () => document.getElementById("question");
const boxes = (name = "native") => [...document.querySelectorAll(`#question [name="${name}"]`)];
const palette = document.getElementById("palette");
let lastNativeBox = null;

function addSpelling(button) {
  const field = button.closest(".spellings");
  const existing = field.querySelectorAll("input");
  const box = existing[0].cloneNode();
  box.removeAttribute("id");
  box.removeAttribute("autofocus");
  box.setAttribute("aria-label", button.textContent.replace("+", "").trim());
  box.value = "";
  button.before(box);
  button.hidden = existing.length + 1 >= Number(field.dataset.max);
  box.focus();
}

// A word of a name starts with a capital, except in Georgian, whose capitals are for headings.
function cased(letter, before) {
  const startsWord = /(^|[\s-])$/.test(before) && !/\p{Script=Georgian}/u.test(letter);
  const [first, ...rest] = letter;
  const capital = first.toUpperCase();
  return startsWord && capital.length === first.length ? capital + rest.join("") : letter;
}

// On to the English box if it is still empty, and otherwise save.
function advance() {
  const english = boxes("english")[0];
  if (english && !english.value) english.focus();
  else document.getElementById("save").click();
}

function typeFromPalette(key) {
  const box = lastNativeBox?.isConnected ? lastNativeBox : boxes()[0];
  let before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  if ("letter" in key.dataset) {
    before = composeHangul(before + cased(key.dataset.letter, before));
  } else if (box.selectionStart === box.selectionEnd) {
    before = [...before].slice(0, -1).join("");
  }
  box.value = before + after;
  box.focus();
  box.setSelectionRange(before.length, before.length);
}

// While the palette is open, the phone's own keyboard would only cover it.
function matchKeyboardToPalette() {
  for (const box of boxes()) box.inputMode = palette.open ? "none" : "text";
}

document.addEventListener("focusin", (event) => {
  if (event.target.name === "native") lastNativeBox = event.target;
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-add-spelling]")) addSpelling(button);
  if (button?.matches("[data-letter], [data-delete]")) typeFromPalette(button);
  if (button?.matches("[data-enter]")) advance();
});

palette?.addEventListener("toggle", matchKeyboardToPalette);
palette?.addEventListener("mousedown", (event) => {
  if (event.target.matches("button")) event.preventDefault(); // The box keeps its caret.
});

document.addEventListener("htmx:afterSwap", () => {
  matchKeyboardToPalette();
  question()?.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
});

document.addEventListener("keydown", (event) => {
  // AltGr, which types letters, shows as Alt with Ctrl on some systems and as neither on others.
  const isModified = event.altKey || event.ctrlKey || event.metaKey;
  if (!question() || isComposing(event) || isModified || event.getModifierState("AltGraph")) return;
  const isTyping = event.target.matches("#question .field input");

  if (event.key === "Enter") {
    if (event.target.name === "native") {
      event.preventDefault();
      advance();
    } else if (event.target === document.body || event.target.name === "picked") {
      event.preventDefault();
      document.getElementById("save").click();
    }
  } else if (!isTyping) {
    // By the key's place, since on other layouts these keys may not type digits.
    const digit = /^(?:Digit|Numpad)([1-5])$/.exec(event.code)?.[1];
    boxes("picked")[digit - 1]?.click();
  }
});
