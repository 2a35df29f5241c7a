// Marking the words behind each label in a text. The text only ever becomes text nodes.

/** A browser slows down with more, and they would tell a reader nothing. */
const MOST_MARKS_A_WORD = 40;
/** Chinese, Japanese and Thai put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const WORD_PART = /[\p{L}\p{N}\p{M}]/u;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Where some words stand on their own, in any case. */
function placesOf(words, text) {
  const pattern = words.trim().replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+");
  if (!pattern) return [];
  const places = [];
  const inWords = [];
  for (const match of text.matchAll(new RegExp(pattern, "gi"))) {
    const place = { start: match.index, end: match.index + match[0].length };
    const isInWord = [text[place.start - 1], text[place.end]].some((it) => WORD_PART.test(it ?? ""));
    const list = isInWord && !UNSPACED.test(words) ? inWords : places;
    if (list.length < MOST_MARKS_A_WORD) list.push(place);
    if (places.length === MOST_MARKS_A_WORD) break;
  }
  // A reason may be a piece of a very long word.
  return places.length > 0 ? places : inWords;
}

/** Fills `holder` with the text. Returns each mark with the labels that it speaks for. */
function showText(holder, text, suggestions) {
  const edges = [];
  for (const { label, words } of suggestions) {
    for (const { start, end } of words.flatMap((some) => placesOf(some, text))) {
      edges.push({ at: start, label, step: 1 }, { at: end, label, step: -1 });
    }
  }
  edges.sort((a, b) => a.at - b.at);

  const marks = [];
  const open = new Map();
  const pieces = document.createDocumentFragment();
  let shown = 0;
  for (const { at, label, step } of edges) {
    const labels = [...open.keys()].filter((it) => open.get(it) > 0);
    if (at > shown && labels.length > 0) {
      marks.push({ labels, node: pieces.appendChild(element("mark", "", text.slice(shown, at))) });
    } else if (at > shown) {
      pieces.append(text.slice(shown, at));
    }
    shown = at;
    open.set(label, (open.get(label) ?? 0) + step);
  }
  pieces.append(text.slice(shown));
  holder.replaceChildren(pieces);
  return marks;
}
