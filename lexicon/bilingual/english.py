"""Find the names in English sentences, with a published tagger or from a list."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from platformdirs import user_cache_path
from tqdm import tqdm

from jadwal.tagger.entity import TYPES, EntityType
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.names.keys import unaccented

ENGLISH_TAGGER = "dslim/bert-base-NER"
LATIN_WORD = re.compile(r"[^\W_]+")
_LONGEST_NAME = 10
_BATCH = 32

Mention = tuple[str, EntityType]
_Span = tuple[int, int, EntityType]


class NameList:
    """Finds listed names as whole words in their listed capitals, the longest first."""

    def __init__(self, types: Mapping[str, EntityType]) -> None:
        self._names = {_words(name): (name, type) for name, type in types.items()}
        self._openings = {words[0] for words in self._names if words}

    def find(self, sentence: str) -> list[Mention]:
        words = _words(sentence)
        found, free = [], 0
        for start, word in enumerate(words):
            if start < free or word not in self._openings:
                continue
            for end in range(min(len(words), start + _LONGEST_NAME), start, -1):
                if mention := self._names.get(words[start:end]):
                    found.append(mention)
                    free = end
                    break
        return found


def _words(text: str) -> tuple[str, ...]:
    """English writers keep or drop a foreign name's accents as they please."""
    return tuple(LATIN_WORD.findall(unaccented(text)))


def common_words(sentences: Iterable[str]) -> set[str]:
    """The words that the text mostly writes in lower case, apart from at a sentence's start."""
    counts = Counter(word for text in sentences for word in LATIN_WORD.findall(text)[1:])
    return {w for w, count in counts.items() if w.islower() and count > counts[w.capitalize()]}


def tag_english(sentences: Sequence[str], model: str = ENGLISH_TAGGER) -> dict[str, list[Mention]]:
    """Each sentence's names. They are kept in the user's cache folder, so a build can resume."""
    cache = user_cache_path("jadwal") / f"english-names-{_hash(model)}.jsonl"
    spans = dict(_cached(cache))
    common = common_words(sentences) | {"i"}
    wanted = [
        sentence
        for sentence in dict.fromkeys(sentences)
        if _hash(sentence) not in spans
        and any(not w.islower() and w.lower() not in common for w in LATIN_WORD.findall(sentence))
    ]
    if wanted:
        cache.parent.mkdir(parents=True, exist_ok=True)
        with cache.open("ab") as file:
            for sentence, found in _run(model, sorted(wanted, key=len)):
                spans[_hash(sentence)] = found
                file.write(b"\n" + msgspec.json.encode((_hash(sentence), found)))
    return {
        sentence: [(sentence[start:end], t) for start, end, t in spans.get(_hash(sentence), ())]
        for sentence in sentences
    }


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _cached(cache: Path) -> Iterator[tuple[str, list[_Span]]]:
    for line in cache.read_bytes().splitlines() if cache.exists() else ():
        try:
            yield msgspec.json.decode(line, type=tuple[str, list[_Span]])
        except msgspec.DecodeError:
            continue  # an interrupted build's last line


def _run(model: str, sentences: list[str]) -> Iterator[tuple[str, list[_Span]]]:
    try:
        import torch
        from transformers import logging, pipeline
    except ImportError:
        raise JadwalError(
            "tagging the English needs the build extra: pip install 'jadwal[build]', "
            "or list the English names with --english-names"
        ) from None
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    # Processors without bfloat16 instructions emulate them, far more slowly than float32.
    dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    try:
        tagger = pipeline("ner", model, dtype=dtype, aggregation_strategy="first", stride=32)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise JadwalError(f"cannot load the English tagger {model}: {cause}") from None
    results = tagger((sentence for sentence in sentences), batch_size=_BATCH)
    for sentence, names in zip(tqdm(sentences, "Tagging", disable=None), results, strict=True):
        typed = (name for name in names if name["entity_group"] in TYPES)
        yield sentence, [(name["start"], name["end"], name["entity_group"]) for name in typed]
