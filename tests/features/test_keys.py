import numpy as np

from jadwal.features.keys import MISSING, build_index, find, pair
from jadwal.features.phrases import word_key


def test_an_index_finds_its_keys_and_no_others():
    keys = np.random.default_rng(1).integers(-(2**63), 2**63, 4000)
    index = build_index(keys[:2000], np.arange(2000))
    assert [find(index, key) for key in keys] == [*range(2000), *[MISSING] * 2000]


def test_keys_stay_those_that_stored_models_use():
    assert (word_key("تونس"), pair(word_key("رام"), word_key("الله"))) == (
        8302251343915422419,
        -6065469428574936966,
    )
