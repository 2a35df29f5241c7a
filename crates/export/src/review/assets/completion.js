// Completing what is typed from the vocabulary, whatever its case and accents.

const MOST_COMPLETIONS = 8;

const lowerCase = (text) => text.normalize("NFKC").toLowerCase().trim();
const withoutAccents = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
const wordsIn = (text) => withoutAccents(lowerCase(text)).split(/[^\p{L}\p{M}\p{N}+#]+/u).filter(Boolean);

/** Every name of every concept. It is made at the first search. */
let searchIndex = null;

function indexEntry(concept, name) {
  // All addresses of a vocabulary begin alike, so only their ends are searched.
  const searched = name.includes("://") ? name.split(/[/#]/).pop() : name;
  return { concept, name, words: " " + wordsIn(searched).join(" ") };
}

/** Lower is better. Infinity is no match. */
function rankOf(entry, typed) {
  if (entry.name === typed.text) return 0;
  if (!typed.words.every((word) => entry.words.includes(word))) return Infinity;
  if (entry.words === typed.phrase) return lowerCase(entry.name) === lowerCase(typed.text) ? 1 : 2;
  if (entry.words.startsWith(typed.phrase)) return 3;
  return typed.words.every((word) => entry.words.includes(" " + word)) ? 4 : 5;
}

/** The best concepts, each with the name that matched. */
function complete(text) {
  const words = wordsIn(text);
  if (words.length === 0) return [];
  searchIndex ??= facts.concepts.flatMap((it) => [it.term, ...it.also].map((name) => indexEntry(it, name)));
  const typed = { text: text.trim(), words, phrase: " " + words.join(" ") };
  const best = new Map();
  for (const entry of searchIndex) {
    const isSynonym = entry.name !== entry.concept.term;
    const rank = rankOf(entry, typed) + (isSynonym ? 0.5 : 0);
    if (rank < (best.get(entry.concept)?.rank ?? Infinity)) best.set(entry.concept, { ...entry, rank });
  }
  const ranked = [...best.values()].sort((a, b) => a.rank - b.rank || a.name.length - b.name.length);
  return ranked.slice(0, MOST_COMPLETIONS);
}

/** Without a vocabulary, what is typed may also be a new label. */
function completionsOf(text) {
  const found = complete(text);
  const term = text.replaceAll(";", ",").trim();
  const isKnown = found.some((it) => wordsIn(it.name).join(" ") === wordsIn(term).join(" "));
  if (!facts.has_vocabulary && wordsIn(term).length > 0 && !isKnown) {
    found.push({ concept: { term, broader: [] }, name: term, isNew: true });
  }
  return found;
}
