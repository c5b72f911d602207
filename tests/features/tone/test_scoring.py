import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from socroles_core.features.tone import score_messages, score_texts, scoring
from tests.builders import community_of, message

UNKNOWN = (None, None, None)


def rows(table):
    return [tuple(row.values()) for row in table.to_pylist()]


# VADER's weights: good 1.9, thanks 1.9, nice 1.8, crash -1.7, bad -2.5, idiot -2.3, :) 2.0.
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thanks!", (19, 0, False)),
        ("idiot", (0, 23, True)),
        ("Nice job", (18, 0, False)),
        ("GOOD, good… but the crash is *bad* :)", (58, 42, False)),
        ("It is on the table.", (0, 0, False)),
        ("The log is at https://example.org/bad/crash and in `crash`", (0, 0, False)),
        ("Die Antwort war gut.", UNKNOWN),
        ("Die war", UNKNOWN),
        ("Du Idiot", UNKNOWN),
        ("https://example.org", UNKNOWN),
        (" \n", UNKNOWN),
        ("", UNKNOWN),
        (None, UNKNOWN),
    ],
)
def test_english_weights_apply_to_english_alone(text, expected):
    assert rows(score_texts([text])) == [expected]


def test_a_lexicon_of_ones_own_applies_to_every_text_and_leaves_attacks_alone():
    lexicon = {"Schön": 1.5, "ужас": -3, "idiot": 0.26}
    texts = ["Das ist SCHÖN, „schön“, schön!", "Ужас… ужас", "You are a bad idiot", "Hm", "", None]
    expected = [(30, 0, None), (0, 60, None), (3, 0, True), (0, 0, None), UNKNOWN, UNKNOWN]
    assert rows(score_texts(texts, lexicon)) == expected


def test_a_community_is_scored_in_file_order_across_batches(monkeypatch):
    monkeypatch.setattr(scoring, "BATCH_ROWS", 7)
    monkeypatch.setattr(scoring, "BATCH_BYTES", 40)
    expected = {"Thanks!": (19, 0, False), "You idiot": (0, 23, True), "Das war gut": UNKNOWN, None: UNKNOWN}
    community = community_of([message(str(i), "ann", i, text=list(expected)[i * i % 7 % 4]) for i in range(40)])
    shares = []
    scores = score_messages(community, {}, lambda task, share: shares.append(share)).select(scoring.SCHEMA.names)
    assert rows(scores) == [expected[text] for text in pq.read_table(community.path("messages"))["text"].to_pylist()]
    assert [str(kind) for kind in scores.schema.types] == ["int32", "int32", "bool"]
    assert shares == sorted(shares) and shares[-1] == 1


def test_a_community_without_text_has_unknown_tone():
    assert (
        rows(score_messages(community_of([message("1", "ann"), message("2", "bob")]), {}).select(scoring.SCHEMA.names))
        == [UNKNOWN] * 2
    )


PIECES = ["you", "are", "idiot", "good", "if", "die", "und", " ", " ", "\n", "'", '"', "-", "!", "*", "é", "😀", "\0"]


@given(st.lists(st.none() | st.text(max_size=8) | st.lists(st.sampled_from(PIECES)).map("".join), max_size=6))
def test_a_score_depends_on_its_own_message_alone(texts):
    assert rows(score_texts(texts)) == [row for text in texts for row in rows(score_texts([text]))]


def test_a_huge_sum_stops_at_the_largest_value():
    assert rows(score_texts(["a " * 2_200_000], {"a": 100}))[0][0] == 2**31 - 1
