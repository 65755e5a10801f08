import pytest

from jadwal.stream.metrics import EventMetrics, RecordMetrics, new_registry
from jadwal.stream.records import Event
from jadwal.stream.sources.batch import REASONS, Batch
from jadwal.stream.step import Tagged
from jadwal.tagger.entity import Entity


def pipeline_metrics(version=lambda: "3f9a1c20"):
    registry = new_registry()
    return registry, RecordMetrics(registry), EventMetrics(registry, version)


def series(registry):
    return {
        (sample.name, *sample.labels.items()): sample.value
        for family in registry.collect()
        for sample in family.samples
        if sample.name.startswith("jadwal")
    }


def mention(name):
    entity = Entity(0, len(name), "PER", name, name, 0.9)
    return Event(name, name, None, name, "MSA", "3f9a1c20", [entity])


def test_known_series_start_at_zero():
    found = series(pipeline_metrics()[0])
    assert found.pop(("jadwal_model_info", ("version", "3f9a1c20"))) == 1
    assert set(found.values()) == {0}
    assert ("jadwal_entities_total", ("type", "ORG")) in found
    assert ("jadwal_rejections_total", ("reason", "malformed")) in found


def test_ten_thousand_names_and_errors_add_no_series():
    registry, records, events = pipeline_metrics()
    before, batch = series(registry), Batch()
    for number in range(10_000):
        batch.reject(f"file:{number}", REASONS[number % len(REASONS)], f"error {number}")
    records.count(batch)
    events.count(Tagged([mention(f"name {n}") for n in range(10_000)], 20_000, 5))
    after = series(registry)
    assert after.keys() == before.keys()
    assert after[("jadwal_entities_total", ("type", "PER"))] == records.rejected == 10_000


def test_two_pipelines_in_one_process_count_apart():
    (first, _, events), (second, _, _) = pipeline_metrics(), pipeline_metrics()
    events.count(Tagged([mention("name")], 1, 0))
    assert [each.get_sample_value("jadwal_posts_total") for each in (first, second)] == [1, 0]


def test_latency_counts_every_record_in_its_bucket():
    registry, _, events = pipeline_metrics()
    for seconds, records in (0.1, 3), (0.2, 2), (9000, 1):
        events.took(seconds, records)
    buckets = [
        registry.get_sample_value("jadwal_latency_seconds_bucket", {"le": bound})
        for bound in ("0.05", "0.1", "0.25", "3600.0", "+Inf")
    ]
    assert buckets == [0, 3, 5, 5, 6]
    assert registry.get_sample_value("jadwal_latency_seconds_sum") == pytest.approx(9000.7)


def test_only_the_current_model_is_a_series():
    version = "11111111"
    registry, _, _ = pipeline_metrics(lambda: version)
    version = "22222222"
    models = [key for key in series(registry) if key[0] == "jadwal_model_info"]
    assert models == [("jadwal_model_info", ("version", "22222222"))]


def test_a_rejection_is_reported_on_one_harmless_line(caplog):
    batch = Batch()
    batch.reject("posts.jsonl:3", "malformed", "not\na \x1b[31mpost")
    pipeline_metrics()[1].count(batch)
    assert caplog.messages == ["posts.jsonl:3: not a \ufffd[31mpost"]
