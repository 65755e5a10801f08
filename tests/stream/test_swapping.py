import asyncio

from prometheus_client import CollectorRegistry

from jadwal.stream.serving import Serving
from jadwal.stream.swapping import kept_current
from jadwal.tagger.adaptation import version as versions
from jadwal.tagger.adaptation.naming import add_name
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.names.overrides import Override
from tests import desk
from tests.waiting import eventually

CLUB = [(desk.CLUBS[0], "ORG")]


async def test_a_stream_follows_its_store_but_keeps_its_model_when_the_new_one_is_cut(tmp_path):
    store, registry = Store.create(tmp_path), CollectorRegistry()
    serving = Serving.load(tmp_path, 0.25)

    def count(outcome):
        return registry.get_sample_value("jadwal_model_swaps_total", {"outcome": outcome})

    async with kept_current(serving, registry, asyncio.Event()):
        id = add_name(store, Override(desk.CLUBS[0], "ORG"))
        await eventually(lambda: serving.tagger.version == id)
        cut = store.put(versions.encode(versions.BASE)[:-9])
        store.point(store.pointer().moved(current=cut))
        await eventually(lambda: count("refused") == 1)
        assert (desk.names(serving.tagger), serving.tagger.min_confidence) == (CLUB, 0.25)
        assert count("swapped") == 1


async def test_a_stream_learns_from_a_watched_folder_past_a_useless_file(tmp_path):
    serving, registry = Serving.load(None, 0, annotations=tmp_path), CollectorRegistry()
    (tmp_path / "notes.txt").write_text("to do")
    async with kept_current(serving, registry, asyncio.Event()):
        desk.export(tmp_path / "labels.jsonl", desk.examples())
        await eventually(lambda: desk.names(serving.tagger) == CLUB, seconds=200)
        await eventually(lambda: registry.get_sample_value("jadwal_retrain_annotations") == 80)
    assert registry.get_sample_value("jadwal_retrain_set_aside_exports") == 1
    assert serving.tagger.version == Store(tmp_path / "models").pointer().current
