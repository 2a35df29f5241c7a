// The queue, and what the reviewer has made of it. The browser keeps that, but none of the texts.

const facts = JSON.parse(document.querySelector("script.facts").textContent);
const documents = [...document.querySelectorAll("script.document")].map((it) => JSON.parse(it.textContent));

/** A browser may refuse to store anything, or run out of room. */
const storage = {
  works: true,
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      this.works = false;
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {
      this.works = false;
    }
  },
};

const LANGUAGE_KEY = "lexcat language";
const queueKey = (name) => `lexcat queue ${facts.queue} ${name}`;

// Each document has a key of its own, so two tabs do not undo each other. The key outlasts a change
// in the queue's order.
const reviewKeys = documents.map(({ cells }) => queueKey(`${cells.text_digest} ${cells.id}`));

/** By document: null, or its `labels`, whether it is `confirmed`, and whether that is `saved`. */
let reviews = [];

function loadReviews() {
  reviews = reviewKeys.map((key) => storage.get(key));
}

function setReview(at, review) {
  reviews[at] = review;
  storage.set(reviewKeys[at], review);
}

const givenLabels = (at) => documents[at].suggestions.filter((it) => it.given).map((it) => it.label);
const labelsOf = (at) => reviews[at]?.labels ?? givenLabels(at);
const isReviewed = (at) => reviews[at] !== null;
const onceSavedKey = (at) => `${reviewKeys[at]} saved`;
/** An earlier file has a review that was undone since, so the next file must take it back. */
const isWithdrawn = (at) => !isReviewed(at) && storage.get(onceSavedKey(at)) === true;
const isSpotCheck = (at) => Boolean(documents[at].cells.spot_check);
const needsReview = (at) => documents[at].cells.status !== "accepted";
const allPlaces = () => [...documents.keys()];

function isChanged(at, labels = labelsOf(at)) {
  const given = givenLabels(at);
  return labels.length !== given.length || labels.some((label) => !given.includes(label));
}

/** As in a spreadsheet, a document counts as reviewed once it is confirmed or changed. */
function setTicked(at, label, isTicked) {
  const labels = labelsOf(at).filter((other) => other !== label);
  if (isTicked) labels.push(label);
  const confirmed = reviews[at]?.confirmed ?? false;
  setReview(at, confirmed || isChanged(at, labels) ? { labels, confirmed, saved: false } : null);
}

function confirmLabels(at) {
  if (!reviews[at]?.confirmed) setReview(at, { labels: labelsOf(at), confirmed: true, saved: false });
}
