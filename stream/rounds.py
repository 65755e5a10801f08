"""Runs a round of adaptation in a process of its own, and keeps its metrics.

Learning holds the GIL and takes much memory, neither of which a serving process can spare.
"""

import asyncio
import logging
import os
import sys
import time
from contextlib import suppress
from typing import get_args

import msgspec
from prometheus_client import CollectorRegistry, Counter, Gauge

from jadwal.tagger.adaptation.verdict import Outcome, Request, Verdict
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.evaluation import ALL

log = logging.getLogger(__name__)

#: A round that takes longer than this many seconds has hung.
LONGEST_ROUND = 3600


class Rounds:
    def __init__(self, registry: CollectorRegistry) -> None:
        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(f"jadwal_retrain_{name}", meaning, labels, registry=registry)

        self._rounds = Counter(
            "jadwal_retrain_rounds", "Rounds, by their outcome.", ["outcome"], registry=registry
        )
        for outcome in *get_args(Outcome), "failed":
            self._rounds.labels(outcome)
        self._texts = gauge("annotations", "Labelled texts that the last round had.")
        self._set_aside = gauge("set_aside_exports", "Exports whose labels cannot be right.")
        self._seconds = gauge("round_seconds", "The time that the last round took.")
        self._ended = gauge("last_round_timestamp_seconds", "When the last round ended.")
        self._f1 = gauge("f1", "Entity F1 in the last round that was scored.", "set", "model")

    async def judge(self, request: Request) -> Verdict:
        """Take the annotations into the store, and judge the candidate that they teach."""
        began = time.monotonic()
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "jadwal.tagger.adaptation"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # More threads would only spin, on cores that the stream needs.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        try:
            async with asyncio.timeout(LONGEST_ROUND):
                answer, _ = await child.communicate(msgspec.msgpack.encode(request))
        except TimeoutError:
            raise JadwalError(f"it took more than {LONGEST_ROUND} s") from None
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
        self._seconds.set(time.monotonic() - began)
        if child.returncode:
            raise JadwalError(f"its process ended with status {child.returncode}")
        verdict: Verdict | str = msgspec.msgpack.decode(answer, type=Verdict | str)
        if isinstance(verdict, str):
            raise JadwalError(verdict)
        return verdict

    def count(self, verdict: Verdict) -> None:
        """Count a verdict once it has taken effect."""
        self._texts.set(verdict.texts)
        self._set_aside.set(verdict.set_aside)
        self._ended.set_to_current_time()
        for name, comparison in ("held_out", verdict.held_out), ("check", verdict.check):
            if comparison:
                self._f1.labels(name, "current").set(comparison.before[ALL].f1)
                self._f1.labels(name, "candidate").set(comparison.after[ALL].f1)
        self._rounds.labels(verdict.outcome).inc()
        log.info("%s", verdict.reason)

    def count_failure(self, error: Exception) -> None:
        self._rounds.labels("failed").inc()
        log.warning("A round of adaptation failed, and will be tried again: %s", error)
