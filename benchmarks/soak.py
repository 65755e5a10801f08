"""Streams posts with ever new names through Jadwal, to see memory, state and series level off."""

import argparse
import asyncio
import itertools
import random
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from jadwal import Tagger
from jadwal.lexicon.corpus import DataFolder
from jadwal.stream.kafka.broker import Broker
from tests import topics
from tests.processes import Process
from tests.waiting import wait_until

LETTERS = "بتجحدرزسشصطعغفقكلمنهوي"
OPENINGS = ("قال الدكتور {} {}:", "وصل الوفد إلى مدينة {}{}.", "أعلنت شركة {} {} اليوم:")
SPAN = 14 * 86400
ROWS = 10


def texts(data: Path) -> list[str]:
    return [post.text for post in DataFolder(data).all_posts()]


def lines(real: list[str], count: int):
    """Real posts, each opened by a name never seen before, dated evenly over two weeks."""
    draw, start = random.Random(0), time.time() - SPAN - 86400
    for number, text in zip(range(count), itertools.cycle(real)):
        letters = "".join(draw.choices(LETTERS, k=9))
        post = {
            "id": str(number),
            "source": f"feed{number % 20}",
            "time": datetime.fromtimestamp(int(start + SPAN * number / count), UTC),
            "text": f"{OPENINGS[number % 3].format(letters[:5], letters[5:])} {text}",
        }
        yield msgspec.json.encode(post) + b"\n"


def soak(processes: dict[str, Process], real: list[str], count: int) -> None:
    first, *_, last = [*processes.values()] * 2
    heads = ["posts", "names held", "names dropped", "counts held", "series"]
    heads += [f"`{name}`, MB" for name in processes]
    print("| " + " | ".join(heads) + " |\n" + "|---:" * len(heads) + "|")
    stream, began = lines(real, count), time.monotonic()
    for row in range(1, ROWS + 1):
        first.stdin.writelines(itertools.islice(stream, count // ROWS))
        first.stdin.flush()
        sent = row * (count // ROWS)

        def counted(sent=sent):
            time.sleep(1)
            for process in processes.values():
                assert process.poll() is None, process.log
            return last.metric("jadwal_trend_counted_posts_total") == sent

        wait_until(counted, seconds=1800)
        state = ("names", "dropped_names_total", "cells")
        cells = [sent, *(last.metric(f"jadwal_trend_{name}") for name in state)]
        cells.append(sum(len(process.samples()) for process in processes.values()))
        cells += [p.metric("process_resident_memory_bytes") / 1e6 for p in processes.values()]
        print("| " + " | ".join(f"{cell:,.0f}" for cell in cells) + " |", flush=True)
    print(f"\n{count / (time.monotonic() - began):,.0f} posts a second, making them included.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--posts", type=int, default=5_000_000)
    parser.add_argument("--broker", help="soak ingest, a worker and trends in place of run")
    arguments = parser.parse_args()
    broker = arguments.broker and Broker(arguments.broker, f"soak-{uuid.uuid4().hex[:8]}")
    # A process that compiles the decoder keeps the compiler's memory, which later ones never need.
    Tagger.load().tag("مصر")
    with ExitStack() as stack:
        if broker:
            stack.callback(lambda: asyncio.run(topics.delete_all(broker)))
        processes = {}
        for words in [["ingest", "-"], ["worker"], ["trends"]] if broker else [["run", "-"]]:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
            process = Process(folder, *words, "--port", 0, broker=broker, **streams)
            stack.callback(process.wait)
            stack.callback(process.kill)
            processes[words[0]] = process
        soak(processes, texts(arguments.data), arguments.posts)


if __name__ == "__main__":
    main()
