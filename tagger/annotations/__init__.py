"""Labelled texts, as corpora and labelling tools write them."""

from jadwal.tagger.annotations.corpus import Corpus, Problem
from jadwal.tagger.annotations.files import read

__all__ = ["Corpus", "Problem", "read"]
