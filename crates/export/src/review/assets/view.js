// Showing the state of the review.

const part = (id) => document.getElementById(id);
const DIGIT_KEYS = 9;

const view = {
  /** The document in hand, and the row of the label whose words are marked. */
  at: 0,
  row: 0,
  /** Its suggestions, and then the labels that were added. */
  rows: [],
  marks: [],
  completions: [],
  completion: 0,
};

function showNotice(text) {
  const partial = documents.length < facts.total ? say("partial", documents.length, facts.total) : "";
  const lasting = documents.length === 0 ? say("empty") : storage.works ? partial : say("noStorage");
  part("notice").textContent = text ?? lasting;
}

function showOwnWords() {
  document.documentElement.lang = language;
  document.title = part("title").textContent = say(facts.of_mistakes ? "titleOfMistakes" : "title");
  for (const node of document.querySelectorAll("[data-says]")) node.textContent = say(node.dataset.says);
  for (const id of ["previous", "next", "number", "language", "add"]) part(id).ariaLabel = say(id);
  part("add").placeholder = `${say("add")} (A)`;
  part("total").textContent = say("of", documents.length);
  part("language").value = language;
  const keys = [
    ["Enter", "keyConfirm"],
    ["↑ ↓", "keyChoose"],
    [`${say("space")}, 1–9`, "keyTick"],
    ["A", "keyAdd"],
    ["← →", "keyMove"],
    ["M", "keyMark"],
    ["PgUp PgDn", "keyScroll"],
    ["U", "keyUndo"],
    ["S", "keySave"],
  ];
  const entry = ([key, does]) =>
    element("div", "", element("dt", "", element("kbd", "", key)), element("dd", "", say(does)));
  part("keys").replaceChildren(...keys.map(entry));
}

function showProgress() {
  const due = allPlaces().filter((at) => needsReview(at) || isReviewed(at));
  const done = due.filter(isReviewed);
  part("bar").max = Math.max(due.length, 1);
  part("bar").value = done.length;
  part("bar").ariaLabel = part("count").textContent = say("count", done.length, due.length);
  const unsaved = done.filter((at) => !reviews[at].saved).length;
  part("unsaved").textContent = unsaved > 0 ? say("unsaved", unsaved) : "";
}

function showDocument() {
  const { id, source, year, text, suggestions } = documents[view.at];
  part("number").value = view.at + 1;
  part("previous").disabled = view.at === 0;
  part("next").disabled = view.at === documents.length - 1;
  part("id").textContent = id;
  part("source").textContent = [source, year].filter(Boolean).join(", ");
  const kind = isSpotCheck(view.at) ? "spotCheck" : needsReview(view.at) ? null : "acceptedDocument";
  part("kind").textContent = kind ? say(kind) : "";
  part("kind").className = isSpotCheck(view.at) ? "spot-check" : "";
  part("text").lang = facts.language ?? "";
  view.marks = showText(part("text"), text, suggestions);
  part("text").scrollTop = 0;
  view.rows = [...suggestions];
  view.row = 0;
  showLabels();
}

function noteOn(row) {
  if (row.doubted) return element("span", "note doubted", say(row.given ? "likelyWrong" : "likelyMissing"));
  const note = ["added", "accepted", "unseen"].find((key) => row[key]);
  return note ? element("span", `note ${note}`, say(note)) : "";
}

function scoreText(score) {
  if (score === null) return "";
  return facts.has_probabilities ? `${Math.round(100 * score)}%` : score.toFixed(2);
}

function labelRow(row, number) {
  const box = element("input");
  box.type = "checkbox";
  box.dataset.row = number;
  box.checked = labelsOf(view.at).includes(row.label);
  const label = element(
    "label",
    "",
    element("kbd", "", number < DIGIT_KEYS ? String(number + 1) : ""),
    box,
    element("span", "name", row.label, noteOn(row)),
    element("span", "score", scoreText(row.score)),
    element("span", "words", row.words.join(" · ")),
  );
  return element("li", "", label);
}

function showLabels() {
  for (const label of labelsOf(view.at)) {
    const isListed = view.rows.some((row) => row.label === label);
    if (!isListed) view.rows.push({ label, score: null, words: [], added: true });
  }
  part("labels").replaceChildren(...view.rows.map(labelRow));
  showState();
  showCurrentRow();
}

function showState() {
  const state = !isReviewed(view.at) ? "" : reviews[view.at].confirmed ? "checked" : "changed";
  part("state").textContent = state && say(state);
  part("state").className = state;
  part("undo").disabled = !isReviewed(view.at);
  showProgress();
}

function showCurrentRow() {
  [...part("labels").children].forEach((item, row) => item.classList.toggle("current", row === view.row));
  const label = view.rows[view.row]?.label;
  const ticked = labelsOf(view.at);
  for (const { node, labels } of view.marks) {
    const isOfTicked = labels.some((it) => ticked.includes(it));
    node.className = labels.includes(label) ? "current" : isOfTicked ? "ticked" : "";
  }
}

function completionRow({ concept, name, isNew }, number) {
  const hints = [
    isNew && say("newLabel"),
    name !== concept.term && say("usedFor", name),
    concept.broader.length > 0 && say("under", concept.broader.join(", ")),
  ];
  const item = element("li", "", concept.term, element("small", "", hints.filter(Boolean).join("; ")));
  item.id = `completion-${number}`;
  item.role = "option";
  item.ariaSelected = String(number === view.completion);
  item.dataset.completion = number;
  return item;
}

function showCompletions() {
  const rows = view.completions.map(completionRow);
  const hasNoMatch = rows.length === 0 && part("add").value.trim() !== "";
  if (hasNoMatch) rows.push(element("li", "", element("small", "", say("noMatch"))));
  part("completions").replaceChildren(...rows);
  part("add").ariaExpanded = String(view.completions.length > 0);
  part("add").setAttribute("aria-activedescendant", rows[view.completion]?.id ?? "");
  if (rows.length > 0) part("completions").scrollIntoView({ block: "nearest" });
}
