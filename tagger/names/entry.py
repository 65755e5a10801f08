"""One entity of the name lexicon."""

from typing import Literal

from msgspec import Struct

from jadwal.tagger.entity import EntityType
from jadwal.tagger.names.keys import name_key

#: Where a French name came from: a French list, French text, a model, the English, or a user.
FrenchSource = Literal["", "list", "text", "model", "copied", "user"]

#: The sources of the entities that people mean by default, and so may be matched loosely.
WELL_KNOWN = frozenset({"user", "model-labelled", "composed", "cldr"})


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """`shared` spellings have other bearers, and mean this one only near one of its `cues`.

    `headed` spellings open with a generic word, as `نادي الهلال` does, and are not exported.
    `count` is how many parallel sentences gave the pair, and `confidence` is the miner's.
    """

    name: str
    type: EntityType
    en: str | None
    fr: str | None
    source: str
    fr_source: FrenchSource = ""
    count: int = 0
    confidence: float = 1.0
    aliases: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    headed: tuple[str, ...] = ()

    def keys(self) -> set[str]:
        """The keys that find it. A minor name's English could be any Latin word of a post."""
        latin = (self.en, self.fr) if self.source in WELL_KNOWN else ()
        spellings = (self.name, *self.aliases, *self.shared, *self.headed, *filter(None, latin))
        return set(map(name_key, spellings)) - {""}

    def shares(self, key: str) -> bool:
        return bool(self.shared) and key in map(name_key, self.shared)
