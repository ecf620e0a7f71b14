// A download leaves the page where it is, so the form must stay ready for the next one.
const exportForm = document.querySelector("#export");

exportForm.addEventListener("submit", (event) => {
  event.stopPropagation(); // or lead.js would lock it against a second click
  for (const notice of document.querySelectorAll("[data-export-error]")) notice.remove();
});

// A hidden share that is out of range would block the form without a word.
exportForm.split.addEventListener("change", ({ target }) => {
  for (const share of [exportForm.dev, exportForm.test]) share.disabled = !target.checked;
});
