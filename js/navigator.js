// What ipycytoscape lacks: fitting, zoom buttons, hints on hover, the keyboard, and clicks on the background.

const PADDING = 8;
const LARGEST_FIT = 1.35;
const ZOOM_STEP = 1.3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function nearestTowards(node, [dx, dy]) {
  const from = node.position();
  const distance = (other) => {
    const [x, y] = [other.position("x") - from.x, other.position("y") - from.y];
    const ahead = x * dx + y * dy;
    return ahead > 1 ? ahead + 2 * Math.abs(x * dy - y * dx) : Infinity;
  };
  return node.cy().nodes().min(distance).ele;
}

function render({ model, el }) {
  el.innerHTML = `
    <div class="psn-zoom">
      <button data-key="+" title="Zoom in (+, or Ctrl and the wheel)" aria-label="Zoom in" tabindex="-1">+</button>
      <button data-key="-" title="Zoom out (−)" aria-label="Zoom out" tabindex="-1">−</button>
      <button data-key="0" title="Fit (0)" aria-label="Fit" tabindex="-1">▣</button>
    </div>
    <div class="psn-hint" role="tooltip" hidden></div>`;
  const hint = el.querySelector(".psn-hint");
  let stage, cy;
  let viewport = null; // The user's own zoom and pan. Without one, the network is kept fitted.

  function fit() {
    if (!cy || !cy.container()?.offsetWidth) return;
    cy.resize();
    if (viewport) return cy.viewport(viewport);
    const box = model.get("extent");
    const [width, height] = [box.right - box.left + 2 * PADDING, box.bottom - box.top + 2 * PADDING];
    const zoom = Math.min(cy.width() / width, cy.height() / height, LARGEST_FIT);
    const x = (cy.width() - zoom * (box.left + box.right)) / 2;
    cy.viewport({ zoom, pan: { x, y: (cy.height() - zoom * (box.top + box.bottom)) / 2 } });
  }

  function remember() {
    viewport = { zoom: cy.zoom(), pan: { ...cy.pan() } };
  }

  function zoom(factor, renderedPosition = { x: cy.width() / 2, y: cy.height() / 2 }) {
    cy.zoom({ level: cy.zoom() * factor, renderedPosition });
    remember();
  }

  function refit() {
    viewport = null;
    fit();
  }

  function showHint({ target, renderedPosition: { x, y } }) {
    hint.textContent = target.data("label") ?? model.get("hints")[target.id()];
    hint.hidden = false;
    hint.style.left = `${Math.max(0, Math.min(x + 8, stage.clientWidth - hint.offsetWidth))}px`;
    hint.style.top = `${y > 60 ? y - hint.offsetHeight - 12 : y + 22}px`;
    stage.style.cursor = "pointer";
  }

  function hideHint() {
    hint.hidden = true;
    stage.style.cursor = "";
  }

  function press(key) {
    const selected = cy.nodes().filter((node) => node.data("label") === model.get("selected"));
    if (key in ARROWS) (selected.length ? nearestTowards(selected, ARROWS[key]) : cy.nodes()[0])?.emit("tap");
    else if (key === "Escape") model.send({ action: "clear" });
    else if (key === "+" || key === "=") zoom(ZOOM_STEP);
    else if (key === "-") zoom(1 / ZOOM_STEP);
    else if (key === "0") refit();
    else return false;
    return true;
  }

  function adoptCanvas() {
    const found = stage.querySelector(".custom-widget")?._cyreg?.cy;
    if (!found || found === cy) return;
    cy = found;
    cy.on("dragpan", remember);
    cy.on("mouseover", "*", showHint);
    cy.on("mouseout tapstart", hideHint);
    cy.on("tap", (event) => event.target === cy && model.send({ action: "clear" }));
    cy.on("tapstart", "node", ({ target, originalEvent }) => {
      if (originalEvent?.shiftKey) model.send({ action: "connect", node: target.data("label") });
    });
    // ipycytoscape throws if edges arrive while its canvas is off screen, after which Backbone holds back all changes.
    model.widget_manager.get_model(model.get("graph_id")).then((graph) => (graph._changing = false));
    fit();
  }

  function onKey(event) {
    if (!cy || event.ctrlKey || event.metaKey || !press(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onWheel(event) {
    if (!cy || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), { x: event.offsetX, y: event.offsetY });
  }

  function adoptStage() {
    stage = el.closest(".psn-stage");
    stage.tabIndex = 0;
    stage.role = "application";
    stage.ariaLabel = "Network. Arrow keys select a node, Escape clears, plus and minus zoom.";
    stage.addEventListener("keydown", onKey);
    // cytoscape.js takes the focus away as the button goes down.
    stage.addEventListener("pointerup", () => stage.focus({ preventScroll: true }));
    stage.addEventListener("wheel", onWheel, { capture: true, passive: false });
    // cytoscape.js caches where it is on the page, and misses the notebook's moving it.
    stage.addEventListener("pointerenter", () => cy?.resize());
    stage.addEventListener("pointerleave", hideHint);
    canvases.observe(stage, { childList: true, subtree: true });
    adoptCanvas();
  }

  const canvases = new MutationObserver(adoptCanvas);
  const sizes = new ResizeObserver(() => {
    if (!stage && el.closest(".psn-stage")) adoptStage();
    fit();
  });
  sizes.observe(el);
  el.addEventListener("click", (event) => cy && press(event.target.dataset.key));
  model.on("change:extent", refit);
  return () => [canvases, sizes].forEach((observer) => observer.disconnect());
}

export default { render };
