// What every page with a text box or an htmx request needs.

// The Enter that picks an input method's candidate must not submit. Safari ends the
// composition before its keydown, which then shows only in the key code.
function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && isComposing(event)) event.preventDefault();
});

// htmx leaves the page as it was when a request fails, so the text stays; say that it failed.
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    document.getElementById("offline")?.removeAttribute("hidden");
  });
}

document.addEventListener("htmx:beforeOnLoad", () => {
  document.getElementById("offline")?.setAttribute("hidden", "");
});
