// Tells Python that a card is shown and whether the page is light or dark, and keeps the notebook's shortcuts off keys
// that are meant for a widget.

function isForTheNotebook({ key, shiftKey, altKey, ctrlKey, metaKey, target }) {
  if (key === "Enter") return shiftKey || altKey || ctrlKey || metaKey;
  return (ctrlKey || metaKey) && !target.matches("input, [contenteditable=true]");
}

// JupyterLab's cell shortcuts heed this attribute only on the element that has the focus, not on a container.
function guardKey(event) {
  if (event.target.closest?.(".psn")) event.target.toggleAttribute("data-lm-suppress-shortcuts", !isForTheNotebook(event));
}

function render({ model }) {
  function reportTheme() {
    const dark = document.body.matches('[data-jp-theme-light="false"], .vscode-dark');
    model.set("theme", dark ? "dark" : "light");
    model.save_changes();
  }

  const [observer, listening] = [new MutationObserver(reportTheme), new AbortController()];
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-light", "class"] });
  window.addEventListener("keydown", (event) => guardKey(event), { capture: true, signal: listening.signal });
  window.addEventListener("focus", reportTheme, { signal: listening.signal }); // Two windows can share a kernel.
  reportTheme();
  model.send("shown");
  return () => {
    observer.disconnect();
    listening.abort();
  };
}

export default { render };
