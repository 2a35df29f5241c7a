for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const numeric = heading.classList.contains("n");
    const before = heading.getAttribute("aria-sort");
    const rising = before ? before === "descending" : !numeric;
    for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
    const collator = new Intl.Collator(undefined, { numeric: true });
    const number = (text) => (Number.isNaN(parseFloat(text)) ? -Number.MAX_VALUE : parseFloat(text));
    const rows = Array.from(body.rows, (row) => [row.cells[heading.cellIndex].textContent, row]);
    rows.sort(([a], [b]) => (rising ? 1 : -1) * (numeric ? number(a) - number(b) : collator.compare(a, b)));
    // Moving rows within a shown table is slow with thousands of them.
    body.replaceChildren();
    for (const [, row] of rows) body.append(row);
  });
}
