"""For the checks against scikit-learn, SciPy, LIBLINEAR and WEKA, and those in a browser."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


def need(variable):
    if not os.environ.get(variable):
        assert not os.environ.get("LEXCAT_SKIP_NOTHING"), f"{variable} is not set"
        pytest.skip(f"{variable} is not set")
    return Path(shutil.which(os.environ[variable]) or os.environ[variable]).resolve()


class Lab:
    def __init__(self, folder):
        self.folder = folder
        binaries = (CHECKOUT / os.environ.get("LEXCAT_BIN", "target/release")).resolve()
        self.environment = {**os.environ, "PATH": f"{binaries}:{os.environ['PATH']}"}
        # The make that runs the tests must not steer the make that is tested.
        for variable in ["MAKEFLAGS", "MAKELEVEL", "MFLAGS"]:
            self.environment.pop(variable, None)

    def run(self, script):
        options = {"cwd": self.folder, "env": self.environment, "stdout": subprocess.PIPE}
        return subprocess.run(["sh", "-ec", script], check=True, text=True, **options).stdout

    def json(self, script):
        return json.loads(self.run(script))

    def rows(self, script):
        return [json.loads(line) for line in self.run(script).split("\n") if line]


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


@pytest.fixture
def data():
    return need("LEXCAT_DATA")


@pytest.fixture
def weka():
    return need("LEXCAT_WEKA")


@pytest.fixture
def chromium():
    return need("LEXCAT_BROWSER")


@pytest.fixture(params=["sample", "rechtspraak/rulings.jsonl.gz", "reuters21578/train.jsonl.gz"])
def corpus(request, lab):
    """The documents of `corpus.bin`, whose counts under tfidf-svm are in `counts.bin`."""
    is_sample = request.param == "sample"
    path = CHECKOUT / "data/rechtspraak" if is_sample else need("LEXCAT_DATA") / request.param
    lab.run(f"lexcat-ingest {path} -o corpus.bin")
    lab.run("lexcat-vectorize corpus.bin --recipe tfidf-svm -o counts.bin")
    return lab.rows("lexcat export corpus.bin")
