import re

import numpy as np
import pytest

from jadwal.features.clitics import PROCLITICS
from jadwal.tagger.bundle import NAMES, SHIPPED
from jadwal.tagger.decoder import SPAN
from jadwal.tagger.entity import TYPES
from jadwal.tagger.names.namer import Namer

_LAM = next(n for n, p in enumerate(PROCLITICS) if (p.letters, p.elided) == ("ل", "ا"))


@pytest.fixture(scope="session")
def namer():
    return Namer.load(SHIPPED / NAMES)


@pytest.fixture
def named(namer):
    """The entities of a text whose names are marked as `[LOC مصر]`, whatever the tagger finds."""

    def entities(marked, namer=namer):
        text, spans = "", []
        for before, type, name in re.findall(r"(.*?)(?:\[(\w{3}) (.*?)\]|$)", marked):
            text += before
            if name:
                proclitic = _LAM if text[-1:] + name[0] == "لل" else 0
                spans.append((len(text), len(text + name), TYPES.index(type), proclitic, 1.0))
                text += name
        return namer.entities([text], np.array(spans, SPAN), [len(spans)])[0]

    return entities
