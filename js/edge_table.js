// Edges in a table that is sorted and searched here, and shares its selection with Python.

const ROWS_AT_A_TIME = 100;
const SIGNS = { 1: "→\u00a0activates", "-1": "⊣\u00a0inhibits", 0: "unknown" };
const COLUMNS = [
  { key: "source", title: "Source" },
  { key: "target", title: "Target" },
  { key: "probability", title: "Probability", numeric: true, text: (value) => value.toFixed(2) },
  { key: "sign", title: "Sign", text: (value) => SIGNS[value] },
  { key: "status", title: "Status" },
  { key: "teams", title: "Teams", numeric: true, text: (value) => value ?? "…" },
];
const collator = new Intl.Collator(undefined, { numeric: true });

const textOf = (edge, { key, text = String }) => text(edge[key]);
const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);

function isSelected(edge, selection) {
  if (Array.isArray(selection)) return edge.source === selection[0] && edge.target === selection[1];
  return edge.source === selection || edge.target === selection;
}

function makeRow(edge) {
  const row = Object.assign(document.createElement("tr"), { edge, tabIndex: -1 });
  for (const column of COLUMNS) {
    const cell = row.insertCell();
    if (column.key === "probability") cell.innerHTML = `<span class="psn-meter"><i style="width:${100 * edge.probability}%"></i></span>`;
    cell.append(textOf(edge, column));
    cell.classList.toggle("psn-number", Boolean(column.numeric));
  }
  return row;
}

function render({ model, el }) {
  const headings = COLUMNS.map(({ title, numeric }) => `<th class="${numeric ? "psn-number" : ""}"><button>${title}</button></th>`);
  el.innerHTML = `
    <div class="psn-row">
      <input type="search" placeholder="Search: names, new, inhibits…" aria-label="Search the edges">
      <span class="psn-muted" role="status"></span>
    </div>
    <div class="psn-scroll"><table class="psn-table" role="grid"><thead><tr>${headings.join("")}</tr></thead><tbody></tbody></table></div>`;
  const [search, count, scroller, body] = ["input", "[role=status]", ".psn-scroll", "tbody"].map((part) => el.querySelector(part));
  let order = { key: "probability", direction: -1 };
  let matches = [];

  function list() {
    const words = search.value.toLowerCase().split(/\s+/);
    const edges = model.get("rows");
    matches = edges.filter((edge) => {
      const text = COLUMNS.map((column) => (column.numeric ? "" : textOf(edge, column))).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    matches.sort((a, b) => order.direction * compare(a[order.key], b[order.key]));
    count.textContent = `${matches.length < edges.length ? `${matches.length} of ` : ""}${edges.length} edges`;
    if (model.get("total") > edges.length) count.append(`, the likeliest of ${model.get("total")}`);
    el.querySelectorAll("th").forEach((heading, column) => {
      heading.ariaSort = COLUMNS[column].key !== order.key ? null : order.direction > 0 ? "ascending" : "descending";
    });
    const focused = [...body.rows].indexOf(document.activeElement);
    body.replaceChildren(...matches.slice(0, Math.max(body.rows.length, ROWS_AT_A_TIME)).map(makeRow));
    body.rows[focused]?.focus({ preventScroll: true });
    mark();
  }

  function extend(length) {
    body.append(...matches.slice(body.rows.length, length).map(makeRow));
    mark();
  }

  function mark() {
    const rows = [...body.rows];
    for (const row of rows) Object.assign(row, { ariaSelected: isSelected(row.edge, model.get("selection")), tabIndex: -1 });
    const entrance = rows.find((row) => row.ariaSelected === "true") ?? rows[0];
    if (entrance) entrance.tabIndex = 0;
  }

  function reveal() {
    const place = matches.findIndex((edge) => isSelected(edge, model.get("selection")));
    extend(place + ROWS_AT_A_TIME);
    const top = body.rows[place]?.offsetTop;
    const hidden = top < scroller.scrollTop + 24 || top > scroller.scrollTop + scroller.clientHeight - 24;
    if (hidden) scroller.scrollTop = top - scroller.clientHeight / 2;
  }

  function select(row) {
    if (!row) return;
    row.focus();
    model.set("selection", [row.edge.source, row.edge.target]);
    model.save_changes();
  }

  function onKey(event) {
    const row = event.target;
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling, Enter: row, " ": row };
    if (!(event.key in next)) return;
    event.preventDefault();
    select(next[event.key]);
  }

  el.querySelectorAll("th button").forEach((button, column) =>
    button.addEventListener("click", () => {
      const { key, numeric } = COLUMNS[column];
      order = { key, direction: key === order.key ? -order.direction : numeric ? -1 : 1 };
      list();
    }),
  );
  search.addEventListener("input", list);
  body.addEventListener("click", (event) => select(event.target.closest("tr")));
  body.addEventListener("keydown", onKey);
  scroller.addEventListener("scroll", () => {
    if (scroller.scrollTop + 2 * scroller.clientHeight > scroller.scrollHeight) extend(body.rows.length + ROWS_AT_A_TIME);
  });
  model.on("change:rows", list);
  model.on("change:selection", reveal);
  list();
  reveal();
}

export default { render };
