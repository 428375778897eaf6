"""What the page's server adds to a reading's time, and whether its memory stays flat.

Usage: python -m benchmarks.serving [UPLOADS]
"""

from __future__ import annotations

import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import httpx
import psutil

import linepilot
from benchmarks.startup import SAMPLES, at_phone_size
from fixtures.page import served

ROUNDS, CLIENTS, REPORTS = 15, 8, 5


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def upload(client: httpx.Client, picture: bytes) -> str:
    return str(client.post("read", content=picture).json()["status"])


def compare_times(client: httpx.Client, pictures: dict[str, bytes]) -> None:
    print("| Screenshot | `linepilot.solve`, ms | Upload, ms | Ratio |\n|---|--:|--:|--:|")
    for name, picture in pictures.items():
        # In turns, so that a busy spell on the machine slows both alike.
        actions = partial(linepilot.solve, picture), partial(upload, client, picture)
        rounds = [[seconds(action) for action in actions] for _ in range(ROUNDS)]
        alone, sent = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
        print(f"| {name} | {alone:.0f} | {sent:.0f} | {sent / alone:.2f} |", flush=True)


def watch_memory(client: httpx.Client, pid: int, pictures: list[bytes], uploads: int) -> None:
    print("\n| Uploads | Solved | Server, MB | Workers, MB |\n|--:|--:|--:|--:|")
    server, statuses = psutil.Process(pid), Counter[str]()
    with ThreadPoolExecutor(CLIENTS) as clients:
        for _ in range(REPORTS):
            batch = islice(cycle(pictures), uploads // REPORTS)
            statuses.update(clients.map(partial(upload, client), batch))
            own, *workers = (p.memory_info().rss / 1e6 for p in (server, *server.children()))
            row = statuses.total(), statuses["solved"], round(own), round(sum(workers))
            print("| {} | {} | {} | {} |".format(*row), flush=True)


def main() -> None:
    samples = sorted(SAMPLES.glob("*.png"))
    with tempfile.TemporaryDirectory() as folder:
        large = {file.name: at_phone_size(file, Path(folder)).read_bytes() for file in samples}
    with (
        served() as server,
        httpx.Client(base_url=server.address, timeout=120, trust_env=False) as client,
    ):
        compare_times(client, large)
        uploads = int(sys.argv[1]) if sys.argv[1:] else 1000
        watch_memory(client, server.process.pid, [file.read_bytes() for file in samples], uploads)


if __name__ == "__main__":
    main()
