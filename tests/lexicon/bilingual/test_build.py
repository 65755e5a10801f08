from jadwal.lexicon.bilingual.build import build_lexicon
from jadwal.lexicon.bilingual.english import NameList
from jadwal.lexicon.bilingual.well_known import well_known_entries
from jadwal.tagger.bundle import NAMES, SHIPPED
from jadwal.tagger.names.lexicon import Lexicon


def test_a_data_folder_gives_a_lexicon_in_which_each_entry_keeps_its_source(data, tmp_path):
    names = NameList({"Egypt": "LOC"})
    build_lexicon(data, lambda sentences: {s: names.find(s) for s in sentences}, tmp_path)
    entries = {entry.name: entry for entry in Lexicon.load(tmp_path).entries()}
    assert (entries["مصر"].source, entries["مصر"].count) == ("model-labelled", 12)
    assert (entries["بلجيكا"].source, entries["بلجيكا"].fr_source) == ("cldr", "list")
    assert (entries["نبيل سامر"].source, entries["نبيل سامر"].fr_source) == ("camel", "copied")
    assert entries["نادي رامل"].aliases == ("رامل",)
    assert "كمال رامي" not in entries


def test_the_shipped_lexicon_has_the_current_lists():
    shipped = {(entry.type, entry.name): entry for entry in Lexicon.load(SHIPPED / NAMES).entries()}
    for listed in well_known_entries():
        entry = shipped[listed.type, listed.name]
        assert (entry.en, entry.cues) == (listed.en, listed.cues)
        assert set(listed.aliases) <= set(entry.aliases)
        assert entry.fr
