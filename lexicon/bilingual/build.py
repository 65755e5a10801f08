"""Build a name lexicon: the shipped one from a data folder, or any one with a user's text added."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace

from jadwal.features.letters import fold
from jadwal.lexicon.bilingual import lists, well_known
from jadwal.lexicon.bilingual.arabic import ArabicFinder
from jadwal.lexicon.bilingual.articles import article_names, read_articles
from jadwal.lexicon.bilingual.english import Mention, common_words
from jadwal.lexicon.bilingual.french import french_names
from jadwal.lexicon.bilingual.glossary import Glossary, learn_glossary
from jadwal.lexicon.bilingual.imported import imported_entries, is_common_word, translated_in_french
from jadwal.lexicon.bilingual.merging import Merged
from jadwal.lexicon.bilingual.parallel import Sentence, read_parallel
from jadwal.lexicon.bilingual.parts import person_parts
from jadwal.lexicon.bilingual.pivot import dictionary_of, mine
from jadwal.lexicon.bilingual.places import cldr, geonames
from jadwal.lexicon.bilingual.spellings import count_words, respelled, usual_spellings
from jadwal.lexicon.bilingual.transliteration import Transliteration, read_transliterations
from jadwal.lexicon.bilingual.wikipedia import wikipedia
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.names.entry import WELL_KNOWN, Entry
from jadwal.tagger.names.keys import name_key
from jadwal.tagger.names.lexicon import Lexicon, read_part, save_lexicon

#: Gives the names of each English sentence.
EnglishTagger = Callable[[Sequence[str]], dict[str, list[Mention]]]


def extend_lexicon(
    base: Path, sentences: Sequence[Sentence], tag: EnglishTagger, folder: Path
) -> list[Entry]:
    """Write the lexicon of `base` with what the sentences give, and return the mined entries."""
    if not base.exists():
        raise JadwalError(f"{base.parent} has no name lexicon to build on; leave out --model")
    lexicon = Lexicon.load(base)
    merged = Merged(lexicon.entries())
    model = Transliteration.from_bytes(read_part(base, "transliteration"))
    glossary = msgspec.json.decode(read_part(base, "glossary"), type=Glossary)
    for word, stems in learn_glossary(sentences).items():
        glossary[word] = sorted({*stems, *glossary.get(word, ())})
    mined = _mine(sentences, tag, merged.entries, model, glossary)
    parts = dict(lexicon.parts.items())
    _add_mined(merged, mined, parts)
    _save(folder, merged, parts, dict(lexicon.spellings.items()), model, glossary)
    return mined


def build_lexicon(data: Path, tag: EnglishTagger, folder: Path) -> list[Entry]:
    """Write the lexicon of a data folder's lists and parallel text; return the mined entries."""
    sentences = untested_sentences(data)
    spellings = read_transliterations(data / "names" / "transliterations.tsv.gz")
    model = Transliteration.train(spellings)
    prose = count_words(
        text for article in read_articles(data, "ar") for text in article.paragraphs
    )
    frequency: Counter[str] = Counter()
    for word, count in prose.items():
        frequency[fold(word)] += count

    merged = well_known_names()
    ranked = [
        *sorted(wikipedia(), key=lambda name: -name.fame),
        *sorted(geonames(), key=lambda name: -name.fame),
        *article_names(data),
        *lists.camel(data),
    ]
    imported = list(imported_entries(ranked, model, frequency))
    glossary = learn_glossary(sentences)
    mined = _mine(sentences, tag, merged.entries + imported, model, glossary)
    people = [entry for entry in chain(merged.entries, imported, mined) if entry.type == "PER"]
    parts = person_parts(people, spellings, model)
    # Places come first, so that a club which bears a town's name is told from it.
    for entry in sorted(imported, key=lambda e: (e.type != "LOC", e.source != "geonames")):
        if entry.type != "PER" or " " in entry.name or name_key(entry.name) not in parts:
            merged.add(entry)
    uncommon = [e for e in mined if e.count > 2 or not is_common_word(e.name, frequency)]
    _add_mined(merged, uncommon, parts)
    _find_french(merged, sentences)

    familiar = [entry.name for entry in well_known.well_known_entries()]
    familiar += [arabic for arabic, _ in well_known.name_parts()]
    usual = usual_spellings(prose, (entry.name for entry in merged.entries), familiar)
    merged.entries = [
        replace(entry, name=respelled(entry.name, usual)) if entry.source == "geonames" else entry
        for entry in merged.entries
    ]
    _save(folder, merged, parts, usual, model, glossary)
    return mined


def untested_sentences(data: Path) -> list[Sentence]:
    """The parallel text, less the sentences on which the tagger is tested."""
    tests = chain.from_iterable(p.read_bytes().splitlines() for p in data.glob("ner/*-test.jsonl"))
    tested = {msgspec.json.decode(line)["text"].strip() for line in tests}
    sentences = read_parallel(data / "parallel" / "sentences.tsv.gz")
    return [sentence for sentence in sentences if sentence.ar not in tested]


def well_known_names() -> Merged:
    """The model-labelled lists, CLDR, and the names composed from patterns."""
    merged = Merged(list(well_known.well_known_entries()))
    for name in sorted(cldr(), key=lambda name: -name.fame):
        english, french = (
            text.replace(" & ", " and ") for text in (name.english or "", name.french or "")
        )
        merged.add(Entry(name.arabic, "LOC", english, french, "cldr", "list"))
    for entry in well_known.composed_entries():
        merged.add(entry)
    for type, arabic, spelling in well_known.headed_spellings():
        merged.add_headed(type, arabic, spelling)
    countries = [entry.name for entry in well_known.well_known_entries("countries")]
    for country in countries + [name.arabic for name in cldr() if name.fame]:
        merged.reserve(country)
    merged.entries = [
        entry if entry.fr else replace(entry, fr=entry.en, fr_source="copied")
        for entry in merged.entries
    ]
    return merged


def _mine(
    sentences: Sequence[Sentence],
    tag: EnglishTagger,
    known: list[Entry],
    model: Transliteration,
    glossary: Glossary,
) -> list[Entry]:
    mentions = tag([sentence.en for sentence in sentences if sentence.ar])
    finder = ArabicFinder(model, dictionary_of(known), glossary)
    return mine(sentences, mentions, finder, _known_french(known))


def _known_french(entries: list[Entry]) -> dict[str, str]:
    return {e.en: e.fr for e in reversed(entries) if e.en and e.fr and e.fr_source != "copied"}


def _add_mined(merged: Merged, mined: list[Entry], parts: dict[str, str]) -> None:
    for entry in mined:
        # A text's one bearer of a given name must not decide its spelling for all others.
        if entry.type == "PER" and parts.get(name_key(entry.name), entry.en) != entry.en:
            continue
        copies = not entry.fr and entry.type == "PER" and not translated_in_french(entry)
        merged.add(replace(entry, fr=entry.en, fr_source="copied") if copies else entry)


def _find_french(merged: Merged, sentences: Sequence[Sentence]) -> None:
    """Look in the French text for every entry's name, whatever list it came from."""
    common = common_words(sentence.en for sentence in sentences)
    unfound = [e for e in merged.entries if e.fr_source not in ("list", "text")]
    types = {e.en: e.type for e in reversed(unfound) if e.en and e.en.lower() not in common}
    found = french_names(sentences, types, _known_french(merged.entries))
    for number, entry in enumerate(merged.entries):
        french = found.get(entry.en or "") if entry.fr_source not in ("list", "text") else None
        # A namesake in the text may have a French name that this bearer has not.
        may_differ = entry.source not in WELL_KNOWN and " " in (entry.en or "")
        if french and name_key(french) == name_key(entry.fr or entry.en or ""):
            kept = entry.fr if entry.fr_source == "model" else french
            merged.entries[number] = replace(entry, fr=kept, fr_source="text")
        elif french and may_differ:
            merged.entries[number] = replace(entry, fr=french, fr_source="text")


def _save(
    folder: Path,
    merged: Merged,
    parts: dict[str, str],
    spellings: dict[str, str],
    model: Transliteration,
    glossary: Glossary,
) -> None:
    others = {"transliteration": model.to_bytes(), "glossary": msgspec.json.encode(glossary)}
    save_lexicon(folder, merged.entries, parts, spellings, **others)
