import pytest

from socroles_core.errors import InputError
from socroles_core.features.tone import parse_lexicon
from socroles_core.features.words.lexicon import english_lexicon


@pytest.mark.parametrize(
    "content",
    [
        b"good\t1.5\nbad\t-2\n",
        b"good\t1.5\t0.9\t[2, 1, 1]\r\nbad\t-2\t0.5\t[-2, -2, -2]",
        b"word,weight\nGood,+1.5\n\nbad,-2\n,\n",
        b"Wort;Gewicht\rgood;1,5\rbad;-2,0\r",
        b'"good", "1,5"\n"bad", "-2"',
        b"good,1,5\nbad,-2",
        b"# my words; kept short\ngood,1\ngood,2\nbad,-2",
        "good;1,5\nbad;−2".encode("utf-8-sig"),
        "word\tweight\ngood\t1.5\nbad\t-2".encode("utf-16"),
    ],
)
def test_every_layout_gives_the_same_weights(content):
    assert parse_lexicon(content, "words.csv") == {"good": 1.5, "bad": -2}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_words_keep_their_accents(encoding):
    content = "schön;2\närgerlich;-1\ngroßartig;3\nübel;-2".encode(encoding)
    assert list(parse_lexicon(content, "words.csv")) == ["schön", "ärgerlich", "großartig", "übel"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"good,1\n\nbad,very", 'words.csv, line 3: the weight "very" is not a number'),
        (b"good,1\nbad,nan", "line 2: the weight"),
        (b"good,1x\nbad,1", "line 1: the weight"),
        (b"good,1\nbad", "line 2: expected a word and its weight"),
        (b"good,1\n,2", "line 2: expected a word and its weight"),
        (b"good,101", "line 1: the weight 101 is not between -100 and 100"),
        (b"word,weight\n", "words.csv holds no words"),
        (b"", "words.csv holds no words"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 8, "words.csv is not a text file"),
    ],
)
def test_a_mistake_is_named_with_its_line(content, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_lexicon(content, "words.csv")


def test_a_word_that_vader_repeats_gets_its_mean():
    assert english_lexicon()["lol"] == pytest.approx((2.9 + 1.8) / 2)
