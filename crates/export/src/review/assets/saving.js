// Saving the review as the CSV file that ingest reads.

const COLUMNS = ["id", "labels", "checked", "predicted", "status", "accepted", "spot_check", "text_digest", "text"];
const BYTE_ORDER_MARK = "\ufeff";

function csvRow(cells) {
  return cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(facts.separator) + "\r\n";
}

function rowOf(at) {
  const { cells, text } = documents[at];
  // As a list, no label can be taken for a formula, a number or two labels.
  const labels = isReviewed(at) ? JSON.stringify(labelsOf(at)) : cells.predicted;
  const checked = isReviewed(at) ? "x" : isWithdrawn(at) ? "withdrawn" : "";
  const row = { text, ...cells, labels, checked };
  return csvRow(COLUMNS.map((column) => row[column] ?? ""));
}

/** Ingest reads queues in the order of their names, so a later one must sort later. */
function fileName() {
  const time = new Date().toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  return `${time}-review-${facts.queue.slice(0, 6)}.csv`;
}

const hasWorkToSave = (at) => isReviewed(at) || isWithdrawn(at);

/** Also has the spot checks that were passed over. Returns the file's name. */
function saveQueue() {
  const places = allPlaces().filter((at) => hasWorkToSave(at) || isSpotCheck(at));
  const file = new Blob([BYTE_ORDER_MARK, csvRow(COLUMNS), ...places.map(rowOf)], { type: "text/csv" });
  const link = element("a");
  link.href = URL.createObjectURL(file);
  link.download = fileName();
  link.click();
  for (const at of places.filter(isReviewed)) {
    setReview(at, { ...reviews[at], saved: true });
    storage.set(onceSavedKey(at), true);
  }
  return link.download;
}
