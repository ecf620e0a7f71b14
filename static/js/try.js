// Back returns to a text's names. The server keeps no text, so the browser's history holds it.

const box = document.querySelector("[data-text-form] textarea");

if (box && document.querySelector("#outcome[data-answered]")) {
  // This also makes the entry a plain visit, which the browser repeats without asking.
  history.replaceState({ text: box.defaultValue }, "");
} else if (box && !box.defaultValue && history.state?.text) {
  box.value = history.state.text;
  const swap = { source: box.form, target: "#outcome", select: "#outcome", swap: "outerHTML" };
  htmx.ajax("POST", location.pathname, swap);
}

// A browser would put back what was typed last, beside the names of an earlier text.
window.addEventListener("pageshow", () => {
  if (box && history.state?.text) box.value = history.state.text;
});
