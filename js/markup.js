// Shows HTML from Python, and reports the use of any element that has a data-action.
// A button with data-removes takes its row away, and one with data-menu reports the choice in the menu beside it.

function render({ model, el }) {
  function draw() {
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    const scrolled = [...el.querySelectorAll(".psn-scroll")].map((box) => box.scrollTop);
    el.innerHTML = model.get("html");
    el.querySelectorAll(".psn-scroll").forEach((box, at) => scrolled[at] && (box.scrollTop = scrolled[at]));
    if (focused) refocus(focused);
  }

  function refocus(old) {
    const controls = [...el.querySelectorAll("[data-action]:enabled:not([data-removes])")];
    const alike = controls.filter((control) => control.dataset.action === old.dataset.action);
    const heir = alike.find((control) => control.value === old.value) ?? alike[0] ?? controls[0];
    heir?.focus({ preventScroll: true });
    if (old.type !== "text" || !alike.length) return;
    // A value that a script sets fires no change event later.
    if (heir.value !== old.value) report(old);
    heir.value = old.value;
    heir.setSelectionRange(old.selectionStart, old.selectionEnd);
  }

  function report(control) {
    if (!control) return;
    const { value } = control.matches("[data-menu]") ? control.parentElement.querySelector("select") : control;
    model.send({ action: control.dataset.action, value });
  }

  // The second click of two would hit the row that has moved up.
  function click({ target, detail }) {
    if (detail < 2 || !target.closest("[data-removes]")) report(target.closest("button[data-action]"));
  }

  // A message can overtake the HTML that was sent before it.
  function reveal({ block }) {
    requestAnimationFrame(() => el.scrollIntoView({ block }));
  }

  function moveAmongTabs(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const tabs = [...(event.target.closest("[role=tablist]")?.querySelectorAll("[role=tab]") ?? [])];
    if (!step || !tabs.length) return;
    const next = tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
    next.focus();
    next.click();
  }

  el.addEventListener("click", click);
  el.addEventListener("change", (event) => report(event.target.closest("[data-action]")));
  el.addEventListener("keydown", moveAmongTabs);
  model.on("change:html", draw);
  model.on("msg:custom", reveal);
  draw();
  return () => model.off("msg:custom", reveal);
}

export default { render };
