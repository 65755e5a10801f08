"""What corpora and labelling projects call the three types."""

from jadwal.tagger.entity import EntityType

_NAMES: dict[EntityType | None, str] = {
    "PER": "per pers person persons people personne شخص اشخاص أشخاص شخصية",
    "LOC": "loc location locations gpe fac facility place lieu مكان اماكن أماكن موقع",
    "ORG": "org organization organisation organizations organisations منظمة منظمات مؤسسة",
    None: "o misc mis miscellaneous other",
}

#: By a label in lower case: its type, or None for a known label that marks no name of ours.
TYPE_OF = {name: type for type, names in _NAMES.items() for name in names.split()}
