import errno
import itertools
import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from jadwal import Tagger
from jadwal.tagger.adaptation import ledger, round
from jadwal.tagger.adaptation.ledger import Export
from jadwal.tagger.adaptation.store import KEPT, POINTER, Store
from jadwal.tagger.adaptation.verdict import settle
from jadwal.tagger.adaptation.version import Names
from jadwal.tagger.errors import JadwalError
from tests import desk


def commit(store, name="x"):
    return store.commit(f"removed {name}", None, Names(removed=(name,)))


def models(store, *arguments):
    return desk.jadwal("models", *arguments, "--models", store.folder)


def test_list_and_show_give_the_lineage_and_the_scores(adapted):
    learned = adapted.pointer().current
    latest = commit(adapted)
    rows = [row.split()[:3] for row in models(adapted, "list").stdout.splitlines()[1:]]
    assert [rows[0], rows[1][:2], rows[2]] == [
        ["*", latest, learned],
        [learned, "shipped"],
        ["shipped"],
    ]
    shown = models(adapted, "show", learned).stdout
    assert "learned from 80 texts" in shown
    assert "your held-out labels" in shown


def test_rollback_goes_to_the_parent_or_to_any_version(store):
    first, second = commit(store, "a"), commit(store, "b")
    assert [store.roll_back(), store.roll_back()] == [first, None]
    with pytest.raises(JadwalError, match="nothing before it"):
        store.roll_back()
    assert [store.roll_back(second), store.roll_back("shipped")] == [second, None]


@pytest.mark.parametrize("name", ["00000000", "../store", ""])
def test_an_unknown_version_is_an_error(store, name):
    result = models(store, "rollback", name)
    assert (result.exit_code, "there is no model version" in result.stderr) == (1, True)


def test_pruning_keeps_the_current_version_and_the_newest(store):
    ids = [commit(store, str(number)) for number in range(KEPT + 3)]
    assert store.ids() == set(ids[2:])
    store.roll_back(ids[5])
    assert models(store, "prune", "--keep", 2).exit_code == 0
    assert store.ids() == {ids[5], *ids[-2:]}


def test_a_version_cut_in_half_is_refused_and_can_be_rolled_back_from(adapted):
    whole, id = adapted.pointer().current, commit(adapted)
    path = adapted.folder / "versions" / f"{id}.version"
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(JadwalError, match=f"{id} is damaged"):
        Tagger.load(adapted.folder)
    assert "damaged" in models(adapted, "list").stdout
    assert adapted.roll_back() == whole


def test_a_damaged_pointer_is_mended_by_naming_a_version(store):
    id = commit(store)
    (store.folder / POINTER).write_bytes(b'{"form')
    with pytest.raises(JadwalError, match="name a version"):
        Tagger.load(store.folder)
    store.roll_back(id)
    assert Tagger.load(store.folder).version == id


def test_what_a_later_release_wrote_is_refused_as_such(store):
    id = commit(store)
    path = store.folder / "versions" / f"{id}.version"
    path.write_bytes(path.read_bytes().replace(b" 1 ", b" 2 ", 1))
    with pytest.raises(JadwalError, match="upgrade Jadwal"):
        store.version(id)
    (store.folder / POINTER).write_bytes(b'{"format": 2, "current": {}}')
    with pytest.raises(JadwalError, match="upgrade Jadwal"):
        store.pointer()


def test_a_folder_with_other_files_does_not_become_a_store(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(JadwalError, match="holds other files"):
        Store.create(tmp_path)
    assert "not a model store" in desk.jadwal("models", "list", "--models", tmp_path).stderr


def test_a_full_disk_at_any_write_leaves_a_whole_store(adapted, base, monkeypatch):
    later, sync = [Export("later", 2e9, desk.examples(40, desk.LATER_CLUBS))], os.fsync
    before = adapted.pointer().current
    for room in itertools.count():
        writes = iter(range(room))

        def fsync(descriptor, writes=writes):
            if stat.S_ISREG(os.fstat(descriptor).st_mode) and next(writes, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")
            sync(descriptor)

        monkeypatch.setattr(os, "fsync", fsync)
        try:
            round.take(adapted, later, base)
            settle(adapted, round.judge(adapted, base))
            break
        except OSError as error:
            assert error.filename.startswith(str(adapted.folder))
        assert adapted.pointer().current == before
        assert adapted.whole_ids() == adapted.ids()
        assert len(ledger.read(adapted)) in (80, 120)
    assert (room, adapted.version(adapted.pointer().current).lesson.texts) == (2, 120)


KILLED_WRITER = """
import os, pathlib, signal, sys
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.version import Names
steps = iter(range(int(sys.argv[2])))
os.fsync = lambda _: next(steps, None) is None and os.kill(os.getpid(), signal.SIGKILL)
Store(pathlib.Path(sys.argv[1])).commit("killed", None, Names())
"""


@pytest.mark.parametrize("step", range(4))
def test_a_writer_that_is_killed_at_any_step_leaves_a_whole_unlocked_store(store, step):
    commit(store)
    killed = subprocess.run([sys.executable, "-c", KILLED_WRITER, store.folder, str(step)])
    assert killed.returncode == -signal.SIGKILL
    assert store.pointer().current in store.whole_ids() == store.ids()
    assert commit(store) == store.pointer().current


def test_a_verdict_that_another_round_has_overtaken_is_not_recorded(store, base):
    round.take(store, [Export("first", 1, desk.examples())], base)
    slow = round.judge(store, base)
    round.take(store, [Export("second", 2, desk.examples(40, desk.LATER_CLUBS))], base)
    assert settle(store, round.judge(store, base))
    assert not settle(store, slow)
    assert store.version(store.pointer().current).lesson.texts == 120


def test_two_adaptations_at_once_lose_no_annotation(tmp_path, spawn):
    first = desk.export(tmp_path / "first.jsonl", desk.examples())
    second = desk.export(tmp_path / "second.jsonl", desk.examples(80, desk.LATER_CLUBS))
    both = [spawn("adapt", labels, "--models", tmp_path / "store") for labels in (first, second)]
    assert [process.wait() for process in both] == [0, 0]
    store = Store(tmp_path / "store")
    assert len(ledger.read(store)) == store.version(store.pointer().current).lesson.texts == 160


def test_a_store_of_format_1_from_an_earlier_base_model_still_serves_and_learns(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("store-format-1"), tmp_path / "store")

    def found():
        return desk.names(Tagger.load(folder), f"{desk.UNSEEN}، شكرا الغد الجميل")

    assert found() == [(desk.CLUBS[0], "ORG"), ("الغد الجميل", "ORG")]
    assert desk.jadwal("adapt", "--models", folder).exit_code == 0
    assert found() == [(desk.CLUBS[0], "ORG"), ("الغد الجميل", "ORG")]
