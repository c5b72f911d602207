import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from socroles_core.classes.hostility import attack_rates
from tests.builders import analysis_of, message


def rates(attacks, messages):
    return attack_rates(pd.DataFrame({"rated_attacks": [attacks], "messages": [messages]})).iloc[0]


def test_the_interval_holds_nine_tenths_of_drawn_rates():
    drawn, found = np.random.default_rng(0).beta(12, 28 + 30, 200_000), rates(12, 40)
    assert (found["low"], found["high"]) == pytest.approx(np.quantile(drawn, [0.05, 0.95]), abs=0.001)
    assert found["rate"] == pytest.approx(drawn.mean(), abs=0.001)


@given(st.integers(0, 99), st.integers(1, 300))
def test_one_more_attack_never_helps_and_is_no_cliff(attacks, harmless):
    before, after = (rates(count, attacks + harmless) for count in (attacks, attacks + 1))
    assert 0 < after["low"] - before["low"] < 1 / 30


@pytest.mark.parametrize(("first_attack", "is_hostile"), [(0, False), (290, True)])
def test_a_calm_past_hides_no_quarrel_and_a_calm_present_ends_one(first_attack, is_hostile):
    texts = ["You are an idiot." if 0 <= n - first_attack < 10 else "Cut above a bud." for n in range(300)]
    replies = [message(str(n), "rex", n + 1, thread_id="t", text=words) for n, words in enumerate(texts)]
    analysis = analysis_of([message("q", "ana", 0, thread_id="t", text="How do I prune this?"), *replies])
    assert analysis.classes.measures.attack_rates.at["rex", "is_hostile"] == is_hostile
    assert ("rex" in analysis.shortlist("attention").entries["member_id"].tolist()) == is_hostile
    assert (analysis.classes.named["rex"] == "Moderator") != is_hostile


@pytest.mark.parametrize(
    ("attacks", "messages", "is_hostile"),
    [(3, 3, False), (4, 17, True), (4, 18, False), (7, 100, False), (8, 100, True)],
)
def test_it_takes_as_many_attacks_as_the_docs_say(attacks, messages, is_hostile):
    assert rates(attacks, messages)["is_hostile"] == is_hostile
