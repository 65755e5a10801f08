"""The short form of `benchmarks.faults`."""

from benchmarks.fault_run import run_faults

TEXTS = ["وصل محمد صلاح إلى القاهرة", "اجتماع الأمم المتحدة في نيويورك", "صباح الخير", "مصر ثم مصر"]
FAULTS = [("kill", "ingest"), ("kill", "worker 1"), ("kill", "trends"), ("restart", "broker")]


async def test_events_and_trends_stay_exact_when_each_stage_is_killed(own_kafka, tmp_path):
    audit = await run_faults(own_kafka, tmp_path, TEXTS, 300, FAULTS)
    assert (audit.lost, audit.repeated, audit.miscounted) == (0, 0, {})
    assert audit.names_compared >= 3
