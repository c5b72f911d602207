"""Score messages a batch at a time. A message's score depends on its own text alone."""

import hashlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from socroles_core.common import BoolArray, IntArray, Progress, silent
from socroles_core.community import Community
from socroles_core.community.judgements import record, recorded
from socroles_core.executor import over_parts
from socroles_core.features.intents.signs import SIGNS, signs_in
from socroles_core.features.tone.attacks import Attack, find_attacks
from socroles_core.features.words.language import Language, judge_language
from socroles_core.features.words.lexicon import english_lexicon
from socroles_core.features.words.own_words import own_words
from socroles_core.features.words.tokens import Tokens, tokenize

SCHEMA = pa.schema({"positive": pa.int32(), "negative": pa.int32(), "attack": pa.bool_()})
_WITH_SIGNS = pa.schema([*SCHEMA, *SIGNS])
JUDGE = "rules"
BATCH_ROWS = 65_536
BATCH_BYTES = 8_000_000  # scoring holds some 15 times as much


class _Weights(NamedTuple):
    words: pa.StringArray
    tenths: IntArray  # with a last 0 for every other word
    is_own: bool


def score_messages(community: Community, lexicon: dict[str, float], progress: Progress = silent) -> pa.Table:
    """A row for each message, in file order: `positive` and `negative` in tenths, and `attack`; null when unknown.
    The columns of `intents.signs.SIGNS` follow, read from the same tokens.

    An empty lexicon stands for the English one, which applies to English texts only; any other applies to all.
    Only messages that the community holds no judgement of are read, and theirs are added to it.
    """
    version = _version(lexicon)
    known = recorded(community, JUDGE, version)
    is_new = np.ones(community.size, bool)
    is_new[known["row"].to_numpy()] = False
    if is_new.any():
        found = _scored(community, is_new, _weights(lexicon), progress)
        columns = {"row": np.flatnonzero(is_new), "score": found["attack"].cast(pa.float32())}
        new = pa.table(columns | {name: found[name] for name in found.column_names if name != "attack"})
        record(community, JUDGE, version, new)
        if is_new.all():
            return found
        known = pa.concat_tables([known, new.select(known.column_names).cast(known.schema)]).sort_by("row")
    return known.append_column("attack", known["score"].cast(pa.bool_())).select(_WITH_SIGNS.names)


def score_texts(texts: list[str | None], lexicon: dict[str, float] | None = None) -> pa.Table:
    """Tone and attack for plain texts.

    >>> score_texts(["Good, thanks!", "Die Antwort war gut."]).to_pylist()
    [{'positive': 38, 'negative': 0, 'attack': False}, {'positive': None, 'negative': None, 'attack': None}]
    """
    weights = _weights(lexicon or {})
    scored = [_score(part, weights) for part in _parts(pa.array(texts, pa.string()))]
    return pa.Table.from_batches(scored, _WITH_SIGNS).select(SCHEMA.names)


def attack_phrases(text: str) -> list[str]:
    """The words that make a text count as an attack, in their order; none if it does not count.

    >>> attack_phrases("This stupid bug again. Shut up, Bob.")
    ['Shut up']
    """
    tokens = tokenize(own_words(pa.array([text], pa.string())))
    attacks = _attacks(tokens, judge_language(tokens))
    return list(dict.fromkeys(tokens.phrase(attack.start, attack.stop) for attack in attacks))


def _version(lexicon: dict[str, float]) -> str:
    """Of the weights and of the code that reads texts, so that no changed rule leaves old judgements standing."""
    files = [path for part in ("words", "tone", "intents") for path in (Path(__file__).parents[1] / part).rglob("*.py")]
    code = [path.read_text(encoding="utf-8") for path in sorted(files)]
    return hashlib.sha256(repr([code, sorted(lexicon.items()), english_lexicon()]).encode()).hexdigest()[:16]


def _scored(community: Community, is_wanted: BoolArray, weights: _Weights, progress: Progress) -> pa.Table:
    def parts() -> Iterator[pa.StringArray]:
        start = 0
        with pq.ParquetFile(community.path("messages"), pre_buffer=False) as messages:
            for batch in messages.iter_batches(BATCH_ROWS, columns=["text"]):
                yield from _parts(batch["text"].filter(is_wanted[start : start + len(batch)]))
                start += len(batch)

    scores, done, total = [], 0, int(is_wanted.sum())
    for scored in over_parts(partial(_score, weights=weights), parts(), suits_threads=True):
        scores.append(scored)
        done += len(scored)
        progress("Scoring tone", done / total)
    return pa.Table.from_batches(scores, _WITH_SIGNS)


def _weights(lexicon: dict[str, float]) -> _Weights:
    given = lexicon or english_lexicon()
    tenths = np.rint(np.array([*given.values(), 0]) * 10).astype(np.int32)
    return _Weights(pc.utf8_lower(pa.array(list(given))), tenths, is_own=bool(lexicon))


def _parts(texts: pa.StringArray) -> Iterator[pa.StringArray]:
    """Slices of about BATCH_BYTES, so that long messages take no more memory than short ones."""
    texts = texts.cast(pa.string()).fill_null("")
    part_of = np.cumsum(pc.binary_length(texts).to_numpy(), dtype=np.int64) // BATCH_BYTES
    _, starts, lengths = np.unique(part_of, return_index=True, return_counts=True)
    slices = (texts.slice(start, length) for start, length in zip(starts, lengths, strict=True))
    return (pa.concat_arrays([each]) for each in slices)  # a mere slice would take all the text to a worker


def _score(texts: pa.StringArray, weights: _Weights) -> pa.RecordBatch:
    tokens = tokenize(own_words(texts))
    language = judge_language(tokens)
    is_attack = np.zeros(len(texts), bool)
    is_attack[[attack.text for attack in _attacks(tokens, language)]] = True
    is_english = language.is_english | is_attack
    is_scored = pc.not_equal(pc.utf8_trim_whitespace(texts), "").to_numpy(False) if weights.is_own else is_english

    tenths = weights.tenths[pc.index_in(tokens.distinct, weights.words).fill_null(-1).to_numpy()]
    sums = tokens.sums(tenths.clip(min=0), -tenths.clip(max=0)).clip(max=np.iinfo(np.int32).max)
    columns = [pa.array(total, pa.int32(), mask=~is_scored) for total in sums]
    return pa.record_batch([*columns, pa.array(is_attack, mask=~is_english), *signs_in(tokens, language)], _WITH_SIGNS)


def _attacks(tokens: Tokens, language: Language) -> list[Attack]:
    return [attack for attack in find_attacks(tokens) if not language.is_foreign[attack.text]]
