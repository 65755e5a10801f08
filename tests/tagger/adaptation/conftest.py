import shutil

import pytest

from jadwal.tagger.adaptation.base import Base
from jadwal.tagger.adaptation.store import Store
from tests import desk


@pytest.fixture(scope="session")
def base():
    return Base.load()


@pytest.fixture
def store(tmp_path):
    return Store.create(tmp_path / "store")


@pytest.fixture(scope="session")
def adapted_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapted")
    labels = desk.export(folder / "labels.jsonl", desk.examples())
    result = desk.jadwal("adapt", labels, "--models", folder / "store")
    assert result.exit_code == 0, result.output
    return folder / "store", result


@pytest.fixture
def adapted(adapted_once, tmp_path):
    """A store that has learned the desk's clubs."""
    return Store(shutil.copytree(adapted_once[0], tmp_path / "adapted"))
