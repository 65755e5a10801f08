"""Real posts to time things on."""

import random
from pathlib import Path

from jadwal.lexicon.corpus import DataFolder


def distinct_posts(data: Path, count: int) -> list[str]:
    """A seeded sample of the data folder's posts, no two alike."""
    texts = list(dict.fromkeys(post.text for post in DataFolder(data).all_posts()))
    return random.Random(1).sample(texts, count)
