// The palette of letters, for someone with no keyboard for their script.

const palette = document.getElementById("palette");
let lastNativeBox = null;

// A word of a name starts with a capital, except in Georgian, whose capitals are for headings.
function cased(letter, before) {
  const startsWord = /(^|[\s-])$/.test(before) && !/\p{Script=Georgian}/u.test(letter);
  const [first, ...rest] = letter;
  const capital = first.toUpperCase();
  return startsWord && capital.length === first.length ? capital + rest.join("") : letter;
}

function typeFromPalette(key) {
  const box = lastNativeBox?.isConnected ? lastNativeBox : boxes("native")[0];
  let before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  if ("letter" in key.dataset) {
    before = withKey(before, cased(key.dataset.letter, before));
  } else if (box.selectionStart === box.selectionEnd) {
    before = withoutLastKey(before);
  }
  box.value = before + after;
  // Someone who reached the key with Tab keeps their place among the keys.
  if (document.activeElement !== key) box.focus();
  box.setSelectionRange(before.length, before.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// While the palette is open, the phone's own keyboard would only cover it.
function matchKeyboardToPalette() {
  for (const box of boxes("native")) box.inputMode = palette.open ? "none" : "text";
}

document.addEventListener("focusin", (event) => {
  if (event.target.name === "native") lastNativeBox = event.target;
});

palette.addEventListener("click", (event) => {
  if (event.target.matches("[data-letter], [data-delete]")) typeFromPalette(event.target);
  if (event.target.matches("[data-enter]")) advance();
});
palette.addEventListener("toggle", matchKeyboardToPalette);
palette.addEventListener("mousedown", (event) => {
  if (event.target.matches("button")) event.preventDefault(); // The box keeps its caret.
});
