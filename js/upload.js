// Sends files to Python a piece at a time, since one large message would drop the websocket.

function render({ model, el }) {
  el.innerHTML = `<button class="psn-button"></button><input type="file" hidden>
    <span class="psn-muted" role="status"></span><div class="psn-error" role="alert" hidden></div>`;
  const [button, input, status, alert] = el.children;
  const receipts = new Map();

  function sendPiece(header, piece) {
    return new Promise((resolve, reject) => {
      receipts.set(header.batch, ({ error }) => (error ? reject(new Error(error)) : resolve()));
      model.send(header, undefined, [piece]);
    }).finally(() => receipts.delete(header.batch));
  }

  async function sendFile(file, batch, isLast) {
    const step = model.get("piece_bytes");
    for (let start = 0; start === 0 || start < file.size; start += step) {
      status.textContent = `Sending ${file.name}… ${Math.floor((100 * start) / (file.size || 1))}%`;
      const piece = await file.slice(start, start + step).arrayBuffer().catch(() => {
        throw new Error(`Cannot read ${file.name}. Choose a file, not a folder, and close it in other programs.`);
      });
      await sendPiece({ batch, name: file.name, start, done: isLast && start + step >= file.size }, piece);
    }
  }

  function check(files) {
    const [size, limit] = [files.reduce((sum, file) => sum + file.size, 0), model.get("limit")];
    const megabytes = (bytes) => `${Number((bytes / 1e6).toPrecision(3))} MB`;
    if (files.length > 1 && !model.get("multiple")) throw new Error("Choose one file at a time.");
    if (size <= limit) return;
    throw new Error(
      `${files.map((file) => file.name).join(", ")}: ${megabytes(size)} is over the upload limit of ` +
        `${megabytes(limit)}. Put it in the notebook's folder and open it from there.`,
    );
  }

  async function send(files) {
    if (!files.length || button.disabled) return;
    const batch = Math.random().toString(36);
    [button.disabled, alert.hidden] = [true, true];
    try {
      check(files);
      for (const file of files) await sendFile(file, batch, file === files.at(-1));
    } catch (error) {
      [alert.textContent, alert.hidden] = [error.message, false];
    }
    // Emptied, the input reports the same file again once it has been mended.
    [button.disabled, status.textContent, input.value] = [false, "", ""];
  }

  function onDrag(event) {
    event.preventDefault();
    event.stopPropagation();
    el.classList.toggle("psn-dropping", event.type === "dragover");
    if (event.type === "drop") send([...event.dataTransfer.files]);
  }

  const receive = (receipt) => receipts.get(receipt.batch)?.(receipt);
  [button.textContent, input.accept, input.multiple] = ["label", "accept", "multiple"].map((name) => model.get(name));
  button.title = `Or drop a file here. The limit is ${model.get("limit") / 1e6} MB.`;
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => send([...input.files]));
  for (const type of ["dragover", "dragleave", "drop"]) el.addEventListener(type, onDrag);
  model.on("msg:custom", receive);
  return () => model.off("msg:custom", receive);
}

export default { render };
