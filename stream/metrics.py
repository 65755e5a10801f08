"""A pipeline's metrics. Every label comes from a fixed list, so the series are bounded."""

import logging
from bisect import bisect_left
from collections import Counter as Tally
from collections.abc import Callable, Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, ProcessCollector, disable_created_metrics
from prometheus_client.core import HistogramMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from jadwal.stream.sources.batch import REASONS, SKIPS, Batch
from jadwal.stream.step import Tagged
from jadwal.stream.terminal import harmless
from jadwal.tagger.entity import TYPES

log = logging.getLogger(__name__)

#: The reasons for a post whose message would pass its topic's limit, or that set off a bug.
TOO_LARGE, FAULT = "too_large", "fault"
LATENCY_BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300, 3600)


def new_registry() -> CollectorRegistry:
    """A registry with the process's memory and CPU; two pipelines in a process have one each."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    return registry


class RecordMetrics:
    """Counts the records that gave no post, and reports each rejected one."""

    def __init__(self, registry: CollectorRegistry):
        self.rejected = 0
        self._rejections = Counter(
            "jadwal_rejections", "Records that were rejected.", ["reason"], registry=registry
        )
        self._skipped = Counter(
            "jadwal_skipped", "Sound records that were passed over.", ["reason"], registry=registry
        )
        for reason in (*REASONS, TOO_LARGE, FAULT):
            self._rejections.labels(reason)
        for reason in SKIPS:
            self._skipped.labels(reason)

    def count(self, batch: Batch) -> None:
        self.rejected += len(batch.rejections)
        for rejection in batch.rejections:
            self._rejections.labels(rejection.reason).inc()
            log.warning("%s", harmless(f"{rejection.place}: {rejection.detail}"))
        for reason, count in batch.skipped.items():
            self._skipped.labels(reason).inc(count)


class EventMetrics(Collector):
    """Counts the events that were delivered, a batch at a time."""

    def __init__(self, registry: CollectorRegistry, model_version: Callable[[], str]):
        self._model_version = model_version
        self._posts = Counter("jadwal_posts", "Posts whose event is out.", registry=registry)
        self._entities = Counter("jadwal_entities", "Entities found.", ["type"], registry=registry)
        self._words = Counter("jadwal_words", "Words tagged.", registry=registry)
        self._unknown_words = Counter(
            "jadwal_unknown_words", "Words that the model does not know.", registry=registry
        )
        for type in TYPES:
            self._entities.labels(type)
        # prometheus_client's histogram takes one value a call, which would cost a tenth of the
        # time that tagging does.
        self._latency_counts = [0] * (len(LATENCY_BOUNDS) + 1)
        self._latency_sum = 0.0
        registry.register(self)

    def count(self, tagged: Tagged) -> None:
        self._posts.inc(len(tagged.events))
        self._words.inc(tagged.words)
        self._unknown_words.inc(tagged.unknown_words)
        types = Tally([entity.type for event in tagged.events for entity in event.entities])
        for type, count in types.items():
            self._entities.labels(type).inc(count)

    def took(self, seconds: float, records: int) -> None:
        self._latency_counts[bisect_left(LATENCY_BOUNDS, seconds)] += records
        self._latency_sum += seconds * records

    def collect(self) -> Iterator[Metric]:
        bounds = [*(str(float(bound)) for bound in LATENCY_BOUNDS), "+Inf"]
        yield HistogramMetricFamily(
            "jadwal_latency_seconds",
            "From a post's arrival to its event's delivery.",
            buckets=list(zip(bounds, accumulate(self._latency_counts), strict=True)),
            sum_value=self._latency_sum,
        )
        yield InfoMetricFamily(
            "jadwal_model", "The model that tags now.", {"version": self._model_version()}
        )
