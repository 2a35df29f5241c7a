"""Running lexcat and its peers in one scratch folder, and printing what they took."""

import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TFIDF = "--recipe tfidf-svm"
TOOLS = Path(__file__).resolve().parents[1] / ".tools"


def python_with(peer: str) -> str | None:
    """For the peers whose requirements clash with the others'."""
    python = TOOLS / peer / "bin/python"
    if not python.exists():
        print(f"\nskipped {peer}: bench/install-peers has not installed it")
        return None
    return str(python)


@dataclass
class Cost:
    seconds: float
    megabytes: float
    output: str = ""
    processor_seconds: float = 0.0

    def __add__(self, later: "Cost") -> "Cost":
        seconds = self.seconds + later.seconds
        processor = self.processor_seconds + later.processor_seconds
        return Cost(seconds, max(self.megabytes, later.megabytes), processor_seconds=processor)

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"

    def against(self, peer: "Cost") -> list[str]:
        ratios = [f"{peer.seconds / self.seconds:.1f}x", f"{self.megabytes / peer.megabytes:.2f}"]
        return [str(self), str(peer), *ratios]


class Bench:
    def __init__(self, binaries: Path, data: Path, scratch: Path) -> None:
        self.binaries, self.data, self.scratch = binaries, data, scratch
        baseline = os.environ.get("LEXCAT_BASELINE")
        # By name: ours, and any other release's programs to set beside them.
        self.releases = {"lexcat": binaries}
        if baseline:
            self.releases["baseline"] = Path(baseline).resolve()
        scratch.mkdir(parents=True, exist_ok=True)
        self.environment = {
            **os.environ,
            "PATH": f"{binaries}:{os.environ['PATH']}",
            "PYTHONPATH": str(Path(__file__).parent.resolve()),
        }

    def once(self, command: str) -> Cost:
        """GNU time starts the command, since a child of Python would inherit its peak memory."""
        timed = f"/usr/bin/time -f '%M %U %S' -o peak {command}"
        start = time.perf_counter()
        done = subprocess.run(
            timed,
            shell=True,
            cwd=self.scratch,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"{command} failed:\n{done.stderr}")
        kilobytes, user, system = map(float, (self.scratch / "peak").read_text().split())
        return Cost(seconds, kilobytes / 1024, done.stdout, user + system)

    def run(self, command: str) -> Cost:
        """The better of two runs, for what takes under five seconds."""
        first = self.once(command)
        again = [self.once(command)] if first.seconds < 5 else []
        return min([first, *again], key=lambda cost: cost.seconds)

    def warm(self, source: object) -> None:
        """Reads an input, so that the next contestant finds it in the page cache."""
        self.once(f"find {source} -type f -exec cat {{}} + > /dev/null")

    def peer(self, function: str, *arguments: object) -> tuple[Cost, Any]:
        """What the whole process took, and what the function returned."""
        cost = self.run(shlex.join([sys.executable, "-m", "peers", function, *map(str, arguments)]))
        return cost, json.loads(cost.output.splitlines()[-1])

    def reader(self, name: str, source: object) -> Cost:
        """On one core or on all, whichever is faster: workers cost time on a small input."""
        command = shlex.join([sys.executable, "-m", "peers", f"readers.{name}", str(source)])
        one_core = f"taskset -c {min(os.sched_getaffinity(0))} {command}"
        return min(map(self.run, [one_core, command]), key=lambda cost: cost.seconds)

    def timed_by_peer(self, function: str, *arguments: object) -> Cost:
        """With the seconds that the peer reports, which leave out its start and its reading."""
        cost, result = self.peer(function, *arguments)
        return Cost(result["seconds"], cost.megabytes)

    def scores(self, arguments: str) -> Any:
        command = f"lexcat-evaluate {arguments} --json --set evaluate.labels=shared"
        return json.loads(self.once(command).output)["runs"][0]

    def load(self, documents: int, seed: int = 0) -> str:
        """A folder of generated rulings, kept for later runs."""
        name = f"load-{documents}-{seed}"
        if not (self.scratch / name).exists():
            rulings = self.data / "rechtspraak/rulings.jsonl.gz"
            self.once(f"{self.binaries}/examples/load {rulings} {name}.part {documents} {seed}")
            self.once(f"mv {name}.part {name}")
            self.once("sync")
        return name

    def jsonl(self, source: object, name: str) -> str:
        """Any input as JSON Lines, with its corpus in `NAME.bin`."""
        self.once(f"lexcat-ingest {source} -o {name}.bin")
        self.once(f"lexcat export {name}.bin -o {name}.jsonl --force")
        return f"{name}.jsonl"


def table(title: str, *header: str) -> None:
    print(f"\n### {title}\n")
    row(*header)
    row(*["---"] * len(header))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def compared(title: str, *first: str) -> None:
    table(title, *first, "lexcat", "peer", "faster", "memory")
