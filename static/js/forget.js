// Takes from this device all that it kept for people who have withdrawn.

for (const { dataset } of document.querySelectorAll("[data-forget]")) {
  const scope = new URL(dataset.home, location).href;
  window.caches?.delete(`onoma ${scope}`);
  navigator.serviceWorker?.getRegistration(scope).then((worker) => worker?.unregister());
  try {
    const theirs = Object.keys(localStorage).filter((key) => key.startsWith(`onoma-${dataset.forget}-`));
    for (const key of theirs) localStorage.removeItem(key);
  } catch {
    // Storage is switched off, so nothing was kept.
  }
}
