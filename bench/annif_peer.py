"""Annif's vocabularies, projects and commands."""

import shlex
from pathlib import Path

from harness import Bench, Cost, python_with

# Omikuji also gets word pairs. The ensemble weighs the two alike.
PROJECTS = """
[omikuji]
language={language}
backend=omikuji
analyzer=snowball({stemmer})
vocab=subjects
ngram=2

[mllm]
language={language}
backend=mllm
analyzer=snowball({stemmer})
vocab=subjects

[ensemble]
language={language}
backend=ensemble
sources=omikuji,mllm
vocab=subjects
"""
# Annif splits sentences with NLTK, whose trained splitters are a separate download.
UNTRAINED_SPLITTER = """
import sys
from nltk.tokenize.punkt import PunktParameters, save_punkt_params
save_punkt_params(PunktParameters(), dir=sys.argv[1])
"""


class Annif:
    def __init__(self, bench: Bench, python: str, language: str, stemmer: str) -> None:
        self.bench = bench
        self.program = Path(python).with_name("annif")
        bench.once("rm -rf annif")
        splitter = bench.scratch / "annif/nltk/tokenizers/punkt_tab/english"
        splitter.parent.mkdir(parents=True)
        self.variables = f"env NLTK_DATA={bench.scratch}/annif/nltk"
        save = shlex.join([python, "-c", UNTRAINED_SPLITTER, str(splitter)])
        bench.once(f"{self.variables} {save}")
        projects = PROJECTS.format(language=language, stemmer=stemmer)
        (bench.scratch / "annif/projects.cfg").write_text(projects)

    @classmethod
    def if_installed(cls, bench: Bench, language: str, stemmer: str) -> "Annif | None":
        python = python_with("annif")
        return cls(bench, python, language, stemmer) if python else None

    def command(self, arguments: str) -> str:
        places = "ANNIF_PROJECTS=annif/projects.cfg ANNIF_DATADIR=annif/data"
        return f"{self.variables} {places} {self.program} {arguments}"

    def run(self, arguments: str) -> Cost:
        return self.bench.once(self.command(arguments))
