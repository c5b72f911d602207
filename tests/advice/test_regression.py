import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from socroles_core.advice.regression import auc_of, chances_of


@pytest.mark.parametrize(("cases", "noise"), [(20, 1), (300, 0), (50_000, 2)])  # without noise, a line parts them
def test_chances_and_their_auc_are_scikit_learns(cases, noise):
    random = np.random.default_rng(cases)
    points = random.normal(size=(cases + 50, 4)) * [1, 1000, 0.001, 0] + 0.1
    known, asked = points[:cases], points[cases:]
    outcomes = known[:, 0] + noise * random.normal(size=cases) > 0.5
    peer = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, solver="newton-cholesky", tol=1e-10))
    expected = peer.fit(known, outcomes).predict_proba(asked)[:, 1]
    assert chances_of(known, outcomes, asked, 10) == pytest.approx(expected, abs=1e-5)
    tied = known[:, 0].round()
    assert auc_of(outcomes, tied) == pytest.approx(roc_auc_score(outcomes, tied))
