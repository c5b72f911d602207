"""How alike texts are in their words, in any language that sets spaces between them."""

import numpy as np
from scipy import sparse

from socroles_core.features.words.tokens import Tokens


def word_vectors(tokens: Tokens) -> sparse.csr_array:
    """A row of length 1 for each text, or of zeros: its sublinear TF-IDF. The product of two is their likeness."""
    counts = tokens.occurrences[:, np.flatnonzero(tokens.is_word)].astype(float)
    counts.sum_duplicates()
    texts_with = np.bincount(counts.indices, minlength=counts.shape[1])
    counts.data = (1 + np.log(counts.data)) * np.log(counts.shape[0] / texts_with[counts.indices])
    lengths = np.sqrt(counts.power(2).sum(axis=1))
    return counts.multiply(1 / np.where(lengths > 0, lengths, 1)[:, None]).tocsr()
