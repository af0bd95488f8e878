// Shows code, and copies it.

const CONFIRMATION_MS = 2000;

function render({ model, el }) {
  el.innerHTML = `<div class="psn-row"><button class="psn-button">Copy as Python</button>
    <span class="psn-muted" role="status"></span></div><pre class="psn-scroll" tabindex="0"></pre>`;
  const [button, status, code] = ["button", "span", "pre"].map((tag) => el.querySelector(tag));

  async function copy() {
    try {
      await navigator.clipboard.writeText(model.get("code"));
      status.textContent = "Copied";
      setTimeout(() => (status.textContent = ""), CONFIRMATION_MS);
    } catch {
      // A page that is served over plain HTTP from another machine has no clipboard.
      getSelection().selectAllChildren(code);
      status.textContent = "Press Ctrl+C or ⌘C to copy the selected code.";
    }
  }

  function draw() {
    code.textContent = model.get("code");
    el.classList.toggle("psn-hidden", !code.textContent);
  }

  button.addEventListener("click", copy);
  model.on("change:code", draw);
  draw();
}

export default { render };
