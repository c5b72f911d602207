"""A logistic regression and its score, as in scikit-learn. Loading that would slow a small analysis by a fifth."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit

from socroles_core.common import BoolArray, FloatArray


def chances_of(known: FloatArray, outcomes: BoolArray, asked: FloatArray, penalty: float) -> FloatArray:
    """The outcome's chance for each row of `asked`. Both are (cases, predictors), and are standardised like `known`.

    The fit lowers the summed log loss plus `penalty` / 2 times the squared weights, the intercept's aside.
    """
    mean, deviation = known.mean(axis=0), np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), 1)
    cases, wanted = (np.column_stack([np.ones(len(rows)), (rows - mean) / deviation]) for rows in (known, asked))
    penalties = np.r_[0, np.full(known.shape[1], penalty)]

    def loss_and_gradient(weights: FloatArray) -> tuple[float, FloatArray]:
        scores = cases @ weights
        loss = np.logaddexp(0, scores).sum() - scores @ outcomes + penalties @ weights**2 / 2
        return loss, (expit(scores) - outcomes) @ cases + penalties * weights

    def curvature(weights: FloatArray) -> FloatArray:
        chances = expit(cases @ weights)
        return (cases.T * (chances * (1 - chances))) @ cases + np.diag(penalties)

    fit = minimize(loss_and_gradient, np.zeros(len(penalties)), jac=True, hess=curvature, method="trust-exact")
    return expit(wanted @ fit.x)


def auc_of(outcomes: BoolArray, scores: ArrayLike) -> float:
    """How often a case with the outcome scores higher than one without. A tie counts half.

    >>> auc_of(np.array([False, True, False, True]), [1, 2, 2, 3])
    0.875
    """
    ranks, hits = pd.Series(np.asarray(scores)).rank().to_numpy(), outcomes.sum()
    return float((ranks[outcomes].mean() - (hits + 1) / 2) / (len(outcomes) - hits))
