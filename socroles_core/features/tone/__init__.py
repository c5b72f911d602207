"""The tone of each message: sums of word weights, and whether it attacks a person."""

from socroles_core.features.tone.model_reading import score_with_model
from socroles_core.features.tone.scoring import attack_phrases, score_messages, score_texts
from socroles_core.features.words.lexicon import parse_lexicon

__all__ = ["attack_phrases", "parse_lexicon", "score_messages", "score_texts", "score_with_model"]
