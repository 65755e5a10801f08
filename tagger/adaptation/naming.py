"""Adds and removes names without labelling, each time as a new version."""

import msgspec

from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.adaptation.version import Names
from jadwal.tagger.names.overrides import Override, checked
from jadwal.tagger.taught import words_of


def add_name(store: Store, name: Override) -> str | None:
    """Have a name and its aliases tagged wherever they stand. Gives the current version."""
    name = checked(name)
    spellings = {_words(spelling) for spelling in (name.name, *name.aliases)}
    with store.locked():
        names = store.version(store.pointer().current).names
        others = [it for it in names.added if _words(it.name) != _words(name.name)]
        for earlier in set(names.added).difference(others):
            name = _merged(earlier, name)
        removed = tuple(it for it in names.removed if _words(it) not in spellings)
        return _commit(store, f"added {name.name} ({name.type})", Names((*others, name), removed))


def remove_name(store: Store, spelling: str) -> str | None:
    """Have a spelling never tagged as a name by itself. Gives the current version."""
    spelling = checked(Override(spelling, "PER")).name
    words = _words(spelling)
    with store.locked():
        names = store.version(store.pointer().current).names
        added = tuple(
            msgspec.structs.replace(it, aliases=tuple(a for a in it.aliases if _words(a) != words))
            for it in names.added
            if _words(it.name) != words
        )
        known = words in map(_words, names.removed)
        removed = names.removed if known else (*names.removed, spelling)
        return _commit(store, f"removed {spelling}", Names(added, removed))


def _words(spelling: str) -> str:
    return "".join(words_of(spelling))


def _merged(earlier: Override, later: Override) -> Override:
    aliases = tuple(dict.fromkeys([*earlier.aliases, *later.aliases]))
    en, fr = later.en or earlier.en, later.fr or earlier.fr
    return msgspec.structs.replace(later, aliases=aliases, en=en, fr=fr)


def _commit(store: Store, change: str, names: Names) -> str | None:
    id = store.pointer().current
    current = store.version(id)
    return id if names == current.names else store.commit(change, current.lesson, names)
