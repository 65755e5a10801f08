"""Times `jadwal tag` on each file format, and on two cores against one.

python -m benchmarks.formats --data DIR
"""

import argparse
import csv
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.posts import distinct_posts
from jadwal.stream.sources.files import read_file

JADWAL = Path(sys.executable).with_name("jadwal")


def texts(data: Path) -> Iterator[str]:
    for batch in read_file(str(data / "text" / "posts.tsv.gz")):
        yield from (post.text for post in batch.posts)


def write_json_lines(path: Path, records: Iterable[object]) -> None:
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def write_formats(folder: Path, posts: list[str]) -> dict[str, Path]:
    records = [{"id": str(10**18 + number), "text": text} for number, text in enumerate(posts)]
    files = {
        "JSON lines": folder / "a.jsonl",
        "JSON lines, gzipped": folder / "a.jsonl.gz",
        "JSON array": folder / "a.json",
        "plain lines": folder / "a.txt",
        "TSV": folder / "a.tsv",
        "CSV with times": folder / "a.csv",
        "X v2 stream lines": folder / "x.jsonl",
    }
    write_json_lines(files["JSON lines"], records)
    write_json_lines(files["JSON lines, gzipped"], records)
    files["JSON array"].write_text(json.dumps(records, ensure_ascii=False), encoding="utf-8")
    files["plain lines"].write_text("\n".join(posts), encoding="utf-8")
    rows = "".join(f"{record['id']}\t{record['text']}\n" for record in records)
    files["TSV"].write_text(f"id\ttext\n{rows}", encoding="utf-8")
    for number, record in enumerate(records):
        record["created_at"] = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1.7e9 + number))
    with files["CSV with times"].open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([records[0].keys(), *(record.values() for record in records)])
    write_json_lines(files["X v2 stream lines"], ({"data": record} for record in records))
    return files


def tag(path: Path, cores: int) -> tuple[float, int]:
    """The seconds and the peak MB of the whole process."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    began = time.perf_counter()
    process = subprocess.Popen(
        [JADWAL, "tag", path],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    # A child's ru_maxrss starts at its parent's, so its own peak is read from /proc.
    peak = 0
    while True:
        status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()
        peak = int(status[0]) >> 10 if status else peak
        try:
            if process.wait(0.05):
                raise SystemExit(f"jadwal tag failed on {path}")
            return time.perf_counter() - began, peak
        except subprocess.TimeoutExpired:
            continue


def reading_seconds(path: Path) -> float:
    began = time.process_time()
    for _ in read_file(str(path)):
        pass
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--posts", type=int, default=100_000, help="ten times as many on two cores")
    parser.add_argument("--rounds", type=int, default=2, help="the best of which is reported")
    options = parser.parse_args()
    rounds = range(options.rounds)
    # The first run on a machine compiles.
    subprocess.run([JADWAL, "tag"], input=b"x", stdout=subprocess.DEVNULL, check=True)
    with tempfile.TemporaryDirectory() as name:
        files = write_formats(Path(name), distinct_posts(options.data, options.posts))
        print("| format | reading, µs a post | whole process, s | against JSON lines |")
        print("|---|---|---|---|")
        seconds = {}
        for format, path in files.items():
            reading = min(reading_seconds(path) for _ in rounds) / options.posts * 1e6
            whole = seconds[format] = min(tag(path, 1)[0] for _ in rounds)
            print(
                f"| {format} | {reading:.1f} | {whole:.2f} | {whole / seconds['JSON lines']:.2f} |"
            )

        large, count = Path(name, "large.jsonl"), 10 * options.posts
        posts = enumerate(islice(cycle(texts(options.data)), count))
        write_json_lines(large, ({"id": str(number), "text": text} for number, text in posts))
        print("\n| posts | cores | s | against one core | peak MB |\n|---|---|---|---|---|")
        for path, size in ((files["JSON lines"], options.posts), (large, count)):
            runs = {cores: min(tag(path, cores) for _ in rounds) for cores in (1, 2)}
            for cores, (whole, peak) in runs.items():
                print(f"| {size:,} | {cores} | {whole:.2f} | {runs[1][0] / whole:.2f} | {peak} |")


if __name__ == "__main__":
    main()
