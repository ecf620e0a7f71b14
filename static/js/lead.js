// The lead's pages: confirming, copying, typing letters, ticking rows and checking a file's size.

const DOUBLE_CLICK = { milliseconds: 500, pixels: 24 };

// After a ruling another button moves under the pointer, where a double click would press it.
// The first press is kept in storage, since the second may fall on the next page.
document.addEventListener(
  "click",
  (event) => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard || !event.target.closest("[data-rulings]")) return;
    const press = { at: Date.now(), x: event.clientX, y: event.clientY };
    const last = JSON.parse(sessionStorage.getItem("press"));
    const isSoon = last && Math.abs(press.at - last.at) < DOUBLE_CLICK.milliseconds;
    if (isSoon && Math.hypot(press.x - last.x, press.y - last.y) < DOUBLE_CLICK.pixels) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("button")) {
      sessionStorage.setItem("press", JSON.stringify(press));
    }
  },
  { capture: true },
);

// Ticks outlast a change to the list, except the change that they were ticked for.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt, triggeringEvent } = detail.requestConfig;
  const bar = (triggeringEvent?.submitter ?? elt).closest(".bulk-bar");
  if (!bar || !detail.shouldSwap) return;
  for (const box of bar.closest("form").querySelectorAll(":checked")) box.checked = false;
});

// A server that refuses has answered, and its page says why.
const failure = document.getElementById("offline");
const silence = failure.textContent;
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) return;
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const [title, reason] = page.querySelectorAll(".narrow > :is(h1, p)");
  const refusal = detail.xhr.status ? "The server could not do that. Please try again." : silence;
  failure.textContent = reason ? `${title.textContent}. ${reason.textContent}` : refusal;
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return; // htmx has it.
  const isRefused = form.dataset.confirm && !confirm(form.dataset.confirm);
  // A double click must not make two projects or two invitations.
  if (isRefused || form.classList.contains("busy")) event.preventDefault();
  else form.classList.add("busy");
});

// The back button restores a page as it was left, mid-submit.
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll(".busy")) form.classList.remove("busy");
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const box = document.querySelector(button.dataset.copy);
  box.select();
  // Browsers offer the clipboard API only over HTTPS and on localhost.
  if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-type]");
  if (!button) return;
  const box = document.querySelector(button.dataset.into);
  box.setRangeText(button.dataset.type, box.selectionStart, box.selectionEnd, "end");
  box.focus();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-select-page]")) {
    for (const box of target.form.querySelectorAll("[name=selected]")) box.checked = target.checked;
  }
  if (target.matches("[data-select-page], [name=selected]") && !target.checked) {
    // With one row unticked, "all" would no longer be what the page shows.
    for (const box of target.form.querySelectorAll("[data-select-page]")) box.checked = false;
  }
  if (target.matches("[data-max-bytes]")) {
    const isTooLarge = target.files[0]?.size > Number(target.dataset.maxBytes);
    target.setCustomValidity(isTooLarge ? "This file is over the size limit." : "");
    target.reportValidity();
  }
});
