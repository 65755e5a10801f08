"""The weights by which words' attributes vote for a dialect."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from jadwal.features.attributes import Describer
from jadwal.features.compiled import Array
from jadwal.features.dialect import DIALECTS
from jadwal.features.tables import Tables
from jadwal.features.templates import PLACE_MASK, REACH, Template
from jadwal.lexicon.corpus import RawPost

#: The source whose posts are kept for scoring.
HELD_OUT = "isarcasm"
TEMPLATES = (
    Template.BIAS,
    Template.WORD,
    Template.BARE,
    Template.PROCLITIC,
    Template.PREFIX,
    Template.SUFFIX,
    Template.SPELLING,
    Template.CLUSTER,
    Template.FINE_CLUSTER,
)


def dialect_weights(posts: Sequence[RawPost], tables: Tables) -> tuple[Array, Array]:
    """Return attributes, and a score for each dialect from each."""
    posts = [post for post in posts if post.dialect and post.source != HELD_OUT]
    attributes, counts = count_attributes([post.text for post in posts], tables)
    labels = np.array([DIALECTS.index(post.dialect) for post in posts])
    model = LogisticRegression(C=0.02, fit_intercept=False, class_weight="balanced", max_iter=30)
    values = model.fit(counts, labels).coef_.T
    return attributes, np.rint(values * 127 / np.abs(values).max()).astype(np.int8, order="C")


def count_attributes(texts: Sequence[str], tables: Tables) -> tuple[Array, sparse.csr_matrix]:
    """Return the attributes that several texts have, and how often each text has each."""
    describer = Describer(tables, TEMPLATES)
    placed = (describer.describe(text).attributes for text in texts)
    own = [found[found & PLACE_MASK == REACH] & ~PLACE_MASK for found in placed]
    attributes, columns, uses = np.unique(
        np.concatenate(own), return_inverse=True, return_counts=True
    )
    counts = sparse.csr_matrix(
        (np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, own)]))
    )
    counts.sum_duplicates()
    return attributes[uses >= 5], counts[:, uses >= 5]
