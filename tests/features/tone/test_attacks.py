from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from socroles_core.features.tone import attack_phrases, score_texts
from socroles_core.features.tone.attacks.rules import RULES

SAMPLES = Path(__file__).parent / "samples"


def samples(kind):
    """Model-written, model-labelled messages, one to a line. They guard against slips, and measure nothing."""
    return (SAMPLES / f"{kind}.txt").read_text(encoding="utf-8").splitlines()


def flagged(texts):
    return [text for text, attack in zip(texts, score_texts(texts)["attack"].to_pylist(), strict=True) if attack]


def labelled(shared, name):
    table = pd.read_csv(shared / "data" / "labels" / f"{name}.csv.gz", keep_default_na=False)
    return table.assign(found=score_texts(table["text"].tolist())["attack"].fill_null(False).to_numpy())


def test_precision_and_recall_on_what_moderators_removed(shared):
    table = labelled(shared, "changemyview")
    assert table.loc[table["found"], "label"].mean() >= 0.70
    assert table.loc[table["label"] == 1, "found"].mean() >= 0.28


def test_contempt_for_an_identity_is_an_attack_and_a_mention_of_one_is_not(shared):
    found = labelled(shared, "hatecheck").groupby("kind")["found"].mean()
    assert found[["derog_neg_attrib_h", "derog_neg_emote_h"]].min() > 0.15
    assert not found[["ident_neutral_nh", "ident_pos_nh", "negate_neg_nh", "counter_ref_nh"]].any()


def test_the_sample_insults_are_caught():
    assert flagged(samples("attacks")) == samples("attacks")


def test_no_harmless_sample_is_an_attack():
    assert flagged(samples("harmless")) == []


def test_no_foreign_sample_is_scored():
    scores = score_texts(samples("foreign"))
    assert [column.null_count for column in scores.columns] == [len(scores)] * 3


def test_the_example_of_every_rule_is_an_attack():
    examples = [example for rules in RULES.values() for example in rules]
    assert flagged(examples) == examples


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("The build is red. You’re a  complete IDIOT! Try again.", ["You're a complete IDIOT"]),
        ("Shut up. It works. You are a moron. Shut up.", ["Shut up", "You are a moron"]),
        ("Café’s closed — you are a f***ing id10t", ["you are a f***ing id10t"]),
        ("As I wrote, you are\nan idiot", ["you are an idiot"]),
        ("You are an **idiot**", ["You are an **idiot**"]),
        ("This stupid bug again", []),
        ("", []),
    ],
)
def test_the_evidence_is_the_authors_own_words(text, phrases):
    assert attack_phrases(text) == phrases


@pytest.mark.parametrize(
    "shown",
    ["\n> {}\n", "\n&gt; {}\n", '"{}"', "“{}”", "'{}'", "‘{}’", "«{}»", "`{}`", "```\n{}\n```", "[quote=a]{}[/quote]"],
)
def test_shown_words_are_not_the_authors(shown):
    text = f"Here is the text. {shown.format('You are an idiot')} What do you make of it?"
    assert score_texts([text]).to_pylist() == [{"positive": 0, "negative": 0, "attack": False}]
    assert attack_phrases(text + " Shut up.") == ["Shut up"]


def test_apostrophes_and_inches_open_no_quotation():
    assert attack_phrases("""It's a 5" disk, you idiot, and the others' is 3".""") == ["you idiot"]


@pytest.mark.parametrize(
    ("attack", "harmless"),
    [
        ("I think you are an idiot.", "I don't think you are an idiot."),
        ("If you believe it, you are stupid.", "If you are stupid, you believe it."),
        ("Wrong port. Idiot.", "I used the wrong port. Idiot."),
        ("What a moron.", "He vetoed it. What a moron."),
        ("Go away.", "The stripes flicker, then go away."),
        ("You absolute walnut.", "You absolute legend."),
        ("How thick can you be?", "How thick can you make the wall?"),
        ("Pull your head out of your ass.", "Your head torch is smooth to adjust."),
        ("Muslims are vermin.", "It is wrong to say that Muslims are vermin."),
        ("I hope you burn in hell.", "I hope you burn it to a disc."),
        ("Take your drivel elsewhere.", "Take your business elsewhere."),
        ("You are a moron.", "You are a moron, just kidding."),
        ("F*ck off.", "F# off the shelf."),
    ],
)
def test_the_same_words_in_another_use_are_harmless(attack, harmless):
    assert flagged([attack, harmless]) == [attack]


def test_a_phrase_does_not_run_from_one_message_into_the_next():
    assert flagged(["so you are", "an idiot would be me", "it will go", "away"]) == []
    assert flagged(["I wonder if", "you are stupid"]) == ["you are stupid"]


@given(st.lists(st.sampled_from(samples("attacks") + samples("harmless") + samples("foreign")), max_size=4))
def test_the_evidence_agrees_with_the_verdict(sentences):
    text = " ".join(sentences)
    assert bool(attack_phrases(text)) == bool(flagged(["Thanks, all.", text, "Danke sehr."]))


def test_a_huge_message_is_read_at_both_ends():
    filler = "this is the log " * 20_000
    assert attack_phrases(f"Shut up. {filler}. Get lost. {filler}. You idiot.") == ["Shut up", "You idiot"]
