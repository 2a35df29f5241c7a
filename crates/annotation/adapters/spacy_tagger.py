"""Tag the documents on standard input with spaCy and print CoNLL-U.

Arguments: a spaCy model, and the word that follows each document on a line of its own.
"""

import sys
from collections.abc import Iterator

# spaCy's memory grows with the length of a text, so long ones go in pieces.
PIECE_CHARACTERS = 20_000


def pieces(end_mark: str) -> Iterator[tuple[str, bool]]:
    """Yield each piece of text, and whether it ends its document."""
    words: list[str] = []
    size = 0
    for line in sys.stdin:
        if line.strip() == end_mark:
            yield " ".join(words), True
            words, size = [], 0
            continue
        for word in line.split():
            words.append(word)
            size += len(word) + 1
            if size > PIECE_CHARACTERS and (word.endswith(".") or size > 2 * PIECE_CHARACTERS):
                yield " ".join(words), False
                words, size = [], 0


def main() -> None:
    # Files in the user's folder must not be imported in place of spaCy's modules.
    sys.path = [folder for folder in sys.path if folder]
    import spacy

    model, end_mark = sys.argv[1:]
    nlp = spacy.load(model, exclude=["parser", "ner", "senter"])
    nlp.add_pipe("sentencizer")
    for doc, last in nlp.pipe(pieces(end_mark), as_tuples=True, batch_size=16):
        lines = []
        for sentence in doc.sents:
            for number, word in enumerate(sentence, 1):
                columns = [str(number), word.text, word.lemma_, word.pos_, word.tag_]
                lines.append("\t".join(column or "_" for column in columns) + "\t_" * 5)
            lines.append("")
        if last:
            lines += [f"1\t{end_mark}\t_\tX" + "\t_" * 6, ""]
        print("\n".join(lines), flush=True)


if __name__ == "__main__":
    main()
