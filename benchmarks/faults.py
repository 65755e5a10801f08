"""Exactness through twenty kills, a stalled worker and a broker's crash, under load."""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.fault_run import ROLES, run_faults
from benchmarks.posts import distinct_posts
from tests.kafka_node import KafkaNode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--rate", type=int, default=2000, help="posts a second")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--logs", type=Path, help="a folder to keep the processes' logs in")
    asked = parser.parse_args()

    faults = [("kill", ROLES[number % len(ROLES)]) for number in range(asked.kills)]
    faults += [("stall", "worker 1"), ("restart", "broker")]
    random.Random(asked.seed).shuffle(faults)
    texts = distinct_posts(asked.data, 100_000)
    with tempfile.TemporaryDirectory() as folder, KafkaNode(Path(folder, "kafka")) as node:
        audit = asyncio.run(run_faults(node, asked.logs or Path(folder), texts, asked.rate, faults))

    print("| posts | events lost | events repeated | names compared | counts that differ |")
    print("|---|---|---|---|---|")
    figures = audit.posts, audit.lost, audit.repeated, audit.names_compared, len(audit.miscounted)
    print("|", " | ".join(f"{figure:,}" for figure in figures), "|\n")
    recoveries = defaultdict(list)
    for (action, role), seconds in audit.recoveries:
        recoveries[f"{action} {role.split()[0]}"].append(seconds)
    print("| fault | times | median seconds until at work again | longest |\n|---|---|---|---|")
    for fault, times in sorted(recoveries.items()):
        print(f"| {fault} | {len(times)} | {statistics.median(times):.1f} | {max(times):.1f} |")
    if audit.lost or audit.repeated or audit.miscounted:
        sys.exit(f"not exact; counts that differ: {audit.miscounted}")


if __name__ == "__main__":
    main()
