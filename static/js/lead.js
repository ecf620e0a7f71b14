// The lead's pages: confirming, copying, typing letters, ticking rows and checking a file's size.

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
