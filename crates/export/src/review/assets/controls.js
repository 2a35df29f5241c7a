// What the keys and the mouse do.

const PLACE_KEY = queueKey("place");
/** A key turns the text by this share of what is in view. */
const PAGE_SHARE = 0.85;

const boxAt = (row) => part("labels").querySelectorAll("input")[row];
const within = (number, count) => Math.max(0, Math.min(number, count - 1));

function focusRow(row) {
  view.row = within(row, view.rows.length);
  showCurrentRow();
  (boxAt(view.row) ?? part("text")).focus();
}

function goTo(at) {
  view.at = within(at, documents.length);
  storage.set(PLACE_KEY, view.at);
  closeAdding();
  showNotice();
  showDocument();
  focusRow(0);
}

/** Goes on to the next document that waits, or to the first that was passed over. */
function confirmAndGoOn() {
  confirmLabels(view.at);
  const waiting = allPlaces().filter((at) => needsReview(at) && !isReviewed(at));
  const after = needsReview(view.at) ? view.at : view.at + 1;
  goTo(waiting.find((at) => at > view.at) ?? waiting[0] ?? after);
  if (waiting.length === 0) showNotice(say("finished"));
}

function undo() {
  setReview(view.at, null);
  goTo(view.at);
}

function save() {
  showNotice(allPlaces().some(hasWorkToSave) ? say("saved", saveQueue()) : say("nothingToSave"));
  showProgress();
}

function tickRow(row) {
  if (row >= view.rows.length) return;
  focusRow(row);
  boxAt(row).click();
}

function visitNextMark() {
  const marks = [...part("text").querySelectorAll("mark.current")];
  const last = marks.findIndex((mark) => mark.classList.contains("visited"));
  marks[last]?.classList.remove("visited");
  const next = marks[(last + 1) % marks.length];
  next?.classList.add("visited");
  if (next) part("text").scrollTop = next.offsetTop - part("text").clientHeight / 3;
}

function turnText(pages) {
  part("text").scrollBy(0, pages * PAGE_SHARE * part("text").clientHeight);
}

function closeAdding() {
  part("add").value = "";
  view.completions = [];
  showCompletions();
}

function addCompletion(number) {
  const label = view.completions[number]?.concept.term;
  if (label === undefined) return;
  setTicked(view.at, label, true);
  closeAdding();
  showLabels();
  focusRow(view.rows.findIndex((row) => row.label === label));
}

function chooseCompletion(number) {
  view.completion = within(number, view.completions.length);
  showCompletions();
}

const KEYS_WHILE_ADDING = {
  ArrowDown: () => chooseCompletion(view.completion + 1),
  ArrowUp: () => chooseCompletion(view.completion - 1),
  Enter: () => addCompletion(view.completion),
  Escape() {
    closeAdding();
    focusRow(view.row);
  },
};

const KEYS = {
  Enter: confirmAndGoOn,
  ArrowDown: () => focusRow(view.row + 1),
  ArrowUp: () => focusRow(view.row - 1),
  ArrowRight: () => goTo(view.at + 1),
  ArrowLeft: () => goTo(view.at - 1),
  PageDown: () => turnText(1),
  PageUp: () => turnText(-1),
  " ": () => tickRow(view.row),
  a: () => part("add").focus(),
  m: visitNextMark,
  u: undo,
  s: save,
};
for (let row = 0; row < DIGIT_KEYS; row++) KEYS[row + 1] = () => tickRow(row);

/** Held down, these would review documents that nobody has seen. */
const KEYS_PRESSED_ONCE = ["Enter", " ", "s"];

function actionFor(event, key) {
  const target = event.target;
  if (event.altKey || event.isComposing) return undefined;
  if (event.ctrlKey || event.metaKey) return key === "s" ? save : undefined;
  if (target === part("add")) return KEYS_WHILE_ADDING[key];
  if (target === part("number")) return key === "Enter" ? () => goTo(typedPlace()) : undefined;
  const hasOwnUse = target.matches("select") || (target.matches("button") && ["Enter", " "].includes(key));
  return hasOwnUse ? undefined : KEYS[key];
}

function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = actionFor(event, key);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || !KEYS_PRESSED_ONCE.includes(key)) action();
}

function typedPlace() {
  const number = Math.trunc(part("number").valueAsNumber);
  return Number.isNaN(number) ? view.at : number - 1;
}

function listen() {
  document.addEventListener("keydown", onKey);
  part("previous").onclick = () => goTo(view.at - 1);
  part("next").onclick = () => goTo(view.at + 1);
  part("number").onchange = () => typedPlace() !== view.at && goTo(typedPlace());
  part("confirm").onclick = confirmAndGoOn;
  part("undo").onclick = undo;
  part("save").onclick = () => {
    save();
    focusRow(view.row);
  };
  part("labels").onchange = ({ target }) => {
    setTicked(view.at, view.rows[target.dataset.row].label, target.checked);
    showNotice();
    showState();
    showCurrentRow();
  };
  part("labels").addEventListener("focusin", ({ target }) => focusRow(Number(target.dataset.row)));
  part("add").oninput = () => {
    view.completions = completionsOf(part("add").value);
    chooseCompletion(0);
  };
  part("completions").onclick = ({ target }) => addCompletion(target.closest("li")?.dataset.completion);
  // The same queue may be open in another tab.
  addEventListener("storage", () => {
    loadReviews();
    showLabels();
  });
  addEventListener("beforeunload", (event) => {
    if (!storage.works && reviews.some((review) => review?.saved === false)) event.preventDefault();
  });
}

/** The reviewer's choice, or else that of the texts, or else the browser's. */
function firstLanguage() {
  const wanted = [storage.get(LANGUAGE_KEY), facts.language, ...navigator.languages];
  return wanted.map((tag) => tag?.split("-")[0]).find((it) => LANGUAGES.includes(it)) ?? "en";
}

function showAll(at) {
  showOwnWords();
  showProgress();
  showNotice();
  if (documents.length > 0) goTo(at);
}

language = firstLanguage();
loadReviews();
part("main").hidden = documents.length === 0;
part("language").onchange = () => {
  language = part("language").value;
  storage.set(LANGUAGE_KEY, language);
  showAll(view.at);
};
if (documents.length > 0) listen();
showAll(storage.get(PLACE_KEY) ?? 0);
