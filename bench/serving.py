"""The suites that ask a server for suggestions, on loopback. They need wrk."""

import json
import re
import shlex
import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

from annif_peer import Annif
from harness import Bench, row, table
from peers.shared import read_rows
from vocabulary import archaeology_tests, as_annif_lines, train, with_uris

SECONDS = 8
# Posts the forms of a file in turn, and ends with a line of JSON.
WRK_SCRIPT = """
local requests, sent = {}, 0
function init()
  local headers = {["Content-Type"] = "application/x-www-form-urlencoded"}
  for form in io.lines("forms") do
    requests[#requests + 1] = wrk.format("POST", nil, headers, form)
  end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
function done(run, latency)
  local faults = run.errors
  print(string.format("[%f, %f, %d]", run.requests / run.duration * 1e6,
    latency:percentile(99) / 1e3,
    faults.connect + faults.read + faults.write + faults.status + faults.timeout))
end
"""


@contextmanager
def server(bench: Bench, command: str) -> Iterator[tuple[int, int]]:
    """Gives its port and its process's id, once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(
        shlex.split(f"{command} --port {port}"),
        cwd=bench.scratch,
        env=bench.environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            for _ in range(600):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield port, process.pid
        finally:
            process.terminate()


def peak_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024


def write_forms(bench: Bench, texts: list[str]) -> None:
    (bench.scratch / "post.lua").write_text(WRK_SCRIPT)
    (bench.scratch / "forms").write_text("".join(urlencode({"text": it}) + "\n" for it in texts))


def ask(bench: Bench, port: int, project: str, clients: int, seconds: int = SECONDS) -> list[float]:
    """Requests a second, the 99th percentile in milliseconds, and how many failed."""
    address = f"http://127.0.0.1:{port}/v1/projects/{project}/suggest"
    # The first request makes Annif load its model.
    urllib.request.urlopen(address, b"text=x").read()
    load = f"wrk -t 1 -c {clients} -d {seconds} --timeout 60 -s post.lua {address}"
    figures: list[float] = json.loads(bench.once(load).output.splitlines()[-1])
    return figures


def against_annif(bench: Bench, annif: Annif, name: str, texts: list[str]) -> None:
    write_forms(bench, texts)
    commands = {"model": "lexcat serve --model model.bin", "omikuji": annif.command("run")}
    results, memory = [], []
    for project, command in commands.items():
        with server(bench, command) as (port, process):
            results.append({clients: ask(bench, port, project, clients) for clients in [1, 16]})
            memory.append(peak_megabytes(process))
    for clients in results[0]:
        ours, theirs = (result[clients] for result in results)
        assert ours[2] == theirs[2] == 0, "some requests failed"
        cells = [
            f"{rate:,.0f} a second, {latency:.3g} ms, {megabytes:.0f} MB"
            for (rate, latency, _), megabytes in zip([ours, theirs], memory, strict=True)
        ]
        row(name, clients, *cells, f"{ours[0] / theirs[0]:.0f}x", f"{ours[1] / theirs[1]:.3f}")


def serving(bench: Bench) -> None:
    annif = Annif.if_installed(bench, "fi", "finnish")
    if not annif:
        return
    header = ["clients", "lexcat serve", "annif run, Omikuji", "requests", "latency"]
    table("Requests, their 99th percentile, and memory", "texts", *header)
    training, tests = archaeology_tests(bench)
    vocabulary = bench.data / "annif/yso-archaeology.ttl"
    train(bench, training, f"--vocabulary {vocabulary}")
    annif.run(f"load-vocab subjects {vocabulary}")
    annif.run(f"train omikuji {training}")
    for name, documents in tests.items():
        against_annif(bench, annif, f"archaeology, {name}", [one["text"] for one in documents])

    annif = Annif.if_installed(bench, "pt", "portuguese")
    assert annif
    sources = (bench.data / f"dgsi/{part}.jsonl.gz" for part in ["train", "test"])
    summaries, new = (read_rows(path) for path in with_uris(bench, *sources))
    training = as_annif_lines(bench.scratch / "summaries.jsonl", summaries[-20_000:])
    train(bench, training, "--vocabulary descriptors.tsv")
    annif.run("load-vocab --language pt subjects descriptors.tsv")
    annif.run(f"train omikuji {training}")
    against_annif(bench, annif, "dgsi, summaries", [one["text"] for one in new[:2000]])


def misbehave(port: int, framing: str, body: bytes, until: float) -> None:
    """Sends a request that is too large or never ends, again and again."""
    head = f"POST /v1/projects/model/suggest HTTP/1.1\r\nHost: x\r\n{framing}\r\n\r\n"
    while time.monotonic() < until:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(head.encode())
            connection.sendall(body)
            connection.recv(1000)
        time.sleep(1)


def crowd(bench: Bench) -> None:
    """160 good clients, 20 oversized and 20 stalled, and a new model every three seconds."""
    header = ["good requests a second", "99th percentile", "failed", "peak memory"]
    table("200 clients of lexcat serve, on dgsi", "seconds", *header)
    summaries = read_rows(bench.data / "dgsi/test.jsonl.gz")
    train(bench, bench.data / "dgsi/test.jsonl.gz")
    write_forms(bench, [one["text"] for one in summaries[:2000]])
    chunks = (b"100000\r\n" + bytes(1 << 20) + b"\r\n") * 17
    faults = [
        (f"Content-Length: {len(chunks)}", chunks),
        ("Transfer-Encoding: chunked", chunks),
        ("Content-Length: 16000000", bytes(15_000_000)),
        ("Content-Length: 100", b"text="),
    ]
    for seconds in [12, 48]:
        serve = server(bench, "lexcat serve --model model.bin")
        with serve as (port, process), ThreadPoolExecutor(41) as clients:
            until = time.monotonic() + seconds
            good = clients.submit(ask, bench, port, "model", 160, seconds)
            for framing, body in faults * 10:
                clients.submit(misbehave, port, framing, body, until)
            while time.monotonic() < until:
                time.sleep(3)
                (bench.scratch / "next.bin").write_bytes((bench.scratch / "model.bin").read_bytes())
                (bench.scratch / "next.bin").replace(bench.scratch / "model.bin")
            rate, latency, failed = good.result()
            memory = f"{peak_megabytes(process):.0f} MB"
            row(seconds, f"{rate:,.0f}", f"{latency:.0f} ms", failed, memory)


SUITES = [serving, crowd]
