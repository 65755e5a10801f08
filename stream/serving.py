"""The tagger of a running stream."""

from dataclasses import dataclass

from jadwal.tagger.tagger import Tagger


@dataclass
class Serving:
    """A batch reads `tagger` once, so replacing it changes the model between two batches."""

    tagger: Tagger
