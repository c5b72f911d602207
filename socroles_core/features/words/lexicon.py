"""Word weights: the English ones that vaderSentiment ships, and files of one's own."""

import csv
import re
from collections import defaultdict
from functools import cache
from importlib.resources import files
from statistics import fmean

import chardet

from socroles_core.errors import InputError

MAX_WEIGHT = 100
_DELIMITERS = "\t;,"  # the comma last, as it may be a decimal one
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


@cache
def english_lexicon() -> dict[str, float]:
    return _weights((files("vaderSentiment") / "vader_lexicon.txt").read_text(encoding="utf-8"), "vader_lexicon.txt")


def parse_lexicon(content: bytes, name: str) -> dict[str, float]:
    """Read lines of a word and its weight. Further columns are ignored, and a repeated word gets its mean.

    >>> parse_lexicon(b"Wort;Gewicht\\nGut;1,5\\nmies;-2", "words.csv")
    {'gut': 1.5, 'mies': -2.0}
    """
    encoding = chardet.detect(content, max_bytes=max(len(content), 1))["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not a text file. Save it as CSV, with a word and its weight on each line.")
    return _weights(content.decode(encoding, errors="replace").removeprefix("\ufeff"), name)


def _weights(text: str, name: str) -> dict[str, float]:
    lines = [(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip(" \t;,")]
    entries = [(number, line) for number, line in lines if not line.startswith("# ")]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for _, line in entries))
    weights = defaultdict(list)
    for position, (number, line) in enumerate(entries):
        place = f"{name}, line {number}"
        word, weight = _word_and_weight(line, delimiter, place)
        if position == 0 and weight and not any(map(str.isdigit, weight)):
            continue  # a header
        weights[word].append(_checked(weight, place))
    if not weights:
        raise InputError(f"{name} holds no words. Each line needs a word and its weight, such as: good,1.9")
    return {word: fmean(given) for word, given in weights.items()}


def _word_and_weight(line: str, delimiter: str, place: str) -> tuple[str, str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        cells = []
    word, weight, *rest = [cell.strip() for cell in cells] + [""] * (2 - len(cells))
    if not word or not weight:
        raise InputError(f"{place}: expected a word and its weight, with a tab, comma or semicolon between them.")
    if delimiter == "," and len(rest) == 1 and rest[0].isdigit() and weight.lstrip("+-").isdigit():
        weight += "." + rest[0]  # a decimal comma that nobody put in quotes
    return word.lower().replace("’", "'"), weight.replace("−", "-")


def _checked(weight: str, place: str) -> float:
    if not _NUMBER.fullmatch(weight):
        raise InputError(f'{place}: the weight "{weight[:40]}" is not a number.')
    value = float(weight.replace(",", "."))
    if abs(value) > MAX_WEIGHT:
        raise InputError(f"{place}: the weight {value:g} is not between -{MAX_WEIGHT} and {MAX_WEIGHT}.")
    return value
