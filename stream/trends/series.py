"""The top and rising names as a bounded set of Prometheus series."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, get_args

from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from jadwal.stream.trends.report import Query, Trend, WindowName
from jadwal.tagger.entity import TYPES

if TYPE_CHECKING:
    from jadwal.stream.trends.live import Trends

#: This many top and rising names are exported for each type and window, and this many sources.
EXPORTED = 10

_NAME_LABELS = ["window", "type", "name", "en", "fr"]


class TrendCollector(Collector):
    def __init__(self, trends: "Trends") -> None:
        self._trends = trends

    def collect(self) -> Iterator[Metric]:
        trends = self._trends
        yield GaugeMetricFamily(
            "jadwal_trend_active", "1 if this process serves the counts.", not trends.standing_by
        )
        # A board that is being rebuilt would make the counters fall and rise again.
        if trends.standing_by:
            return
        yield from self._names()
        state = trends.board.state
        names, cells = trends.sizes()
        for name, meaning, value in (
            ("counted_posts", "Posts counted.", state.posts),
            ("late_posts", "Posts too old for the day's window.", state.losses.late_posts),
            ("future_posts", "Posts dated in the future.", state.losses.future_posts),
            ("dropped_names", "Rare names dropped at a limit.", state.losses.dropped_names),
            ("dropped_mentions", "Mentions of dropped names.", state.losses.dropped_mentions),
        ):
            yield CounterMetricFamily(f"jadwal_trend_{name}", meaning, value)
        for name, meaning, value in (
            ("names", "Distinct names held.", names),
            ("cells", "Counts held, of eight bytes each.", cells),
            ("live", "1 for a live stream, 0 for a replay.", state.clock.live),
        ):
            yield GaugeMetricFamily(f"jadwal_trend_{name}", meaning, value)

    def _names(self) -> Iterator[Metric]:
        top = GaugeMetricFamily(
            "jadwal_trend_mentions", "Posts that mention a top name.", labels=_NAME_LABELS
        )
        rising = GaugeMetricFamily(
            "jadwal_trend_burst_score", "The burst score of a rising name.", labels=_NAME_LABELS
        )
        dialects = GaugeMetricFamily(
            "jadwal_trend_dialect_posts", "Posts in each dialect.", labels=["window", "dialect"]
        )
        sources = GaugeMetricFamily(
            "jadwal_trend_source_posts", "Posts from a top source.", labels=["window", "source"]
        )
        for window in get_args(WindowName):
            view = self._trends.view(window)
            for type in TYPES:
                report = view.report(Query(window, type, limit=EXPORTED))
                for trend in report.top:
                    top.add_metric(_labels(window, trend), trend.count)
                for trend in report.rising:
                    rising.add_metric(_labels(window, trend), trend.score)
            for dialect, posts in report.dialects.items():
                dialects.add_metric([window, dialect], posts)
            for source, posts in islice(report.sources.items(), EXPORTED):
                sources.add_metric([window, source or "(none)"], posts)
        yield from (top, rising, dialects, sources)


def _labels(window: str, trend: Trend) -> list[str]:
    """A missing translation falls back, so that a legend in any language has a name to show."""
    english = trend.en or trend.name
    return [window, trend.type, trend.name, english, trend.fr or english]
