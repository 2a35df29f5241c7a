// A table shows this many rows until it is asked for all, which keeps thousands of labels quick.
const FIRST_ROWS = 100;
const SEARCHED_FROM = 8;
const collator = new Intl.Collator(undefined, { numeric: true });

const textOf = (cell) => (cell.querySelector("summary") ?? cell).textContent;
const numberOf = (text) => (Number.isNaN(parseFloat(text)) ? -Number.MAX_VALUE : parseFloat(text));
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function element(name, properties) {
  return Object.assign(document.createElement(name), properties);
}

function enhance(table) {
  const body = table.tBodies[0];
  const rows = Array.from(body.rows);
  const search = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search this table" });
  const more = element("button", { className: "more" });
  let limit = FIRST_ROWS;

  function show() {
    const wanted = folded(search.value.trim());
    const has = (row) => (row.searched ??= folded(Array.from(row.cells, textOf).join(" "))).includes(wanted);
    const found = wanted ? rows.filter(has) : rows;
    body.replaceChildren();
    for (const row of found.slice(0, limit)) body.append(row);
    more.hidden = found.length <= limit;
    more.textContent = `${limit} of ${found.length} rows are shown. Show all`;
  }

  function sortBy(heading) {
    const isNumeric = heading.classList.contains("n");
    const before = heading.getAttribute("aria-sort");
    const rises = before ? before === "descending" : !isNumeric;
    for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
    const keys = new Map(rows.map((row) => [row, textOf(row.cells[heading.cellIndex])]));
    const compare = isNumeric ? (a, b) => numberOf(a) - numberOf(b) : collator.compare;
    rows.sort((a, b) => (rises ? 1 : -1) * compare(keys.get(a), keys.get(b)));
    show();
  }

  for (const heading of table.tHead.rows[0].cells) heading.addEventListener("click", () => sortBy(heading));
  search.addEventListener("input", show);
  more.addEventListener("click", () => {
    limit = Infinity;
    show();
  });
  if (rows.length >= SEARCHED_FROM && table.querySelector("td:not(.n)")) table.parentNode.before(search);
  table.parentNode.after(more);
  show();
}

document.querySelectorAll(".scroll table").forEach(enhance);
