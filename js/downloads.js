// Shows HTML from Python. A button with a data-download asks Python for that file, and fetches it a piece at a time.

const REVOKE_AFTER_MS = 60_000;

function save(name, pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

function render({ model, el }) {
  el.innerHTML = `<div></div><div class="psn-error" role="alert" hidden></div>`;
  const [body, alert] = el.children;
  const running = new Map();

  function start(button) {
    if (!button || button.ariaBusy === "true") return;
    const request = Math.random().toString(36);
    [button.ariaBusy, alert.hidden] = ["true", true];
    running.set(request, { button, pieces: [] });
    model.send({ request, key: button.dataset.download });
  }

  function receive({ request, name, more, error }, buffers) {
    const download = running.get(request);
    if (!download) return;
    download.pieces.push(...buffers);
    if (more) return model.send({ request });
    running.delete(request);
    download.button.ariaBusy = "false";
    if (error) [alert.textContent, alert.hidden] = [error, false];
    else save(name, download.pieces);
  }

  const draw = () => (body.innerHTML = model.get("html"));
  el.addEventListener("click", (event) => start(event.target.closest("button[data-download]")));
  model.on("change:html", draw);
  model.on("msg:custom", receive);
  draw();
  return () => model.off("msg:custom", receive);
}

export default { render };
