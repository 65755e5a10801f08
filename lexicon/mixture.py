"""The labelled sentences that the shipped CRF learns from."""

import random

from jadwal.lexicon.corpus import DataFolder
from jadwal.lexicon.lists import relabelled
from jadwal.tagger.example import Example

#: How many times each set is seen in a pass. CRFsuite has no other way to weigh an example.
REPEATS = {
    "tweets-train": 3,
    "anercorp-train": 2,
    "posts-train": 1,
    "posts-hard-train": 1,
    "news-train": 2,
}
#: The share that is used of the teacher's labels, which are less sure than the others.
DISTILLED_SHARE = 0.6


def training_mixture(data: DataFolder, seed: int) -> list[Example]:
    """Return the sets above, the texts that we relabelled, and a sample of the teacher's rest."""
    examples = [
        example for name, times in REPEATS.items() for example in data.training_set(name) * times
    ]
    distilled = data.training_set("distilled-train")
    examples += relabelled([*(post.text for post in data.posts), *(it.text for it in distilled)])
    labelled = {example.text for example in examples}
    rest = [example for example in distilled if example.text not in labelled]
    return examples + random.Random(seed).sample(rest, int(len(rest) * DISTILLED_SHARE))
