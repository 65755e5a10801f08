"""Carry out `jadwal names build`: read its inputs, and write a model with the new lexicon."""

import logging
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jadwal.lexicon.bilingual.build import EnglishTagger, build_lexicon, extend_lexicon
from jadwal.lexicon.bilingual.english import NameList, tag_english
from jadwal.lexicon.bilingual.lists import read_english_names
from jadwal.lexicon.bilingual.parallel import Sentence, read_aligned, read_parallel
from jadwal.tagger.adaptation.store import Store
from jadwal.tagger.bundle import NAMES, NOTICE, SHIPPED, Bundle, check_destination, save_bundle
from jadwal.tagger.errors import JadwalError
from jadwal.tagger.names.entry import Entry

#: Every name of a line is compared with every run of its words.
MAX_SENTENCE_LENGTH = 5_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """With `data`, the lexicon is built anew; otherwise the text's names join the base's."""

    tables: Sequence[Path]
    aligned: Sequence[dict[str, Path]]
    data: Path | None
    english_names: Path | None
    english_tagger: str


def build_names(request: Request, model: Path | None, output: Path) -> list[Entry]:
    """Write `model` with the new lexicon to `output`, and return the entries that were mined."""
    if model and Store.is_at(model):
        raise JadwalError(f"{model} is a model store; start from a model, or leave out --model")
    base = Bundle.load(model or SHIPPED)
    check_destination(output)
    tag = _english_tagger(request)
    with tempfile.TemporaryDirectory() as folder:
        if request.data:
            mined = build_lexicon(request.data, tag, Path(folder))
        else:
            mined = extend_lexicon(base.folder / NAMES, _sentences(request), tag, Path(folder))
        if not mined:
            raise JadwalError(
                "no English name was found in the Arabic beside it; check that the lines translate "
                "each other, and that the English has capitals"
            )
        notice = (base.folder / NOTICE).read_text("utf-8")
        Path(folder).chmod(0o755)
        save_bundle(output, base.tables, base.crf, notice, Path(folder), **base.facts)
    with_french = sum(entry.fr is not None for entry in mined)
    log.info("Mined %d names, %d with French. Tag with --model %s", len(mined), with_french, output)
    return mined


def _sentences(request: Request) -> list[Sentence]:
    sentences = [sentence for path in request.tables for sentence in read_parallel(path)]
    sentences += [sentence for files in request.aligned for sentence in read_aligned(files)]
    usable = [s for s in sentences if max(map(len, (s.ar, s.en, s.fr))) <= MAX_SENTENCE_LENGTH]
    if skipped := len(sentences) - len(usable):
        advice = "Left out %d lines of more than %d characters; split them into sentences"
        log.warning(advice, skipped, MAX_SENTENCE_LENGTH)
    if not any(sentence.ar and sentence.en for sentence in usable):
        raise JadwalError("the text has no Arabic beside English; add an Arabic–English corpus")
    return usable


def _english_tagger(request: Request) -> EnglishTagger:
    if request.english_names is None:
        return partial(tag_english, model=request.english_tagger)
    names = NameList(read_english_names(request.english_names))
    return lambda sentences: {sentence: names.find(sentence) for sentence in sentences}
