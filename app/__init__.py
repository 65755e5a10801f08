"""Jadwal finds the people, places and organisations in Arabic text."""

from typing import TYPE_CHECKING

from jadwal.tagger.entity import Entity
from jadwal.tagger.errors import JadwalError

if TYPE_CHECKING:
    from jadwal.tagger.tagger import Tagger

__all__ = ["Entity", "JadwalError", "Tagger"]


def __getattr__(name: str) -> "type[Tagger]":
    # Importing Numba takes a third of a second, which `jadwal --help` should not wait for.
    if name != "Tagger":
        raise AttributeError(f"module 'jadwal' has no attribute {name!r}")
    from jadwal.tagger.tagger import Tagger

    return Tagger
