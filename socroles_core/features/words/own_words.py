"""Take out of a text what its author only shows: quotations, code and addresses."""

import pyarrow as pa
import pyarrow.compute as pc

# No pattern runs past the next opener of its own kind, so unclosed marks cannot make the search quadratic.
_SHOWN = {
    "quoted line": r"(?m:^[ \t]*(?:>|&gt;).*)",
    "quote tag": r"\[(?:quote|QUOTE)[^\[]*\[/(?:quote|QUOTE)\]",
    "code block": r"(?s:```.*?```)",
    "inline code": r"`[^`\n]*`",
    "address": r"(?:https?://|www\.)\S+",
    "straight quotes": r'\B"(?:\n?[^"\n])*"',
    "curly quotes": r"[“„](?:\n?[^“„”\n])*[”“]",
    "guillemets": r"«[^«»]*»",
    "single quotes": r"\B'\b(?:[^'\n]|\b'\b)*'\B",
}
_ANYTHING_SHOWN = "|".join(_SHOWN.values())

_MARKS = {
    "[‘’ʼ´]": "'",
    r"[\x{a0}\x{2000}-\x{200b}\x{202f}\x{3000}\x{fe0f}\x{feff}]": " ",
    # Punctuation and emoji, by block: \pP and \pS are many times slower.
    r"[¡-¿×÷،؟।\x{2010}-\x{2bff}\x{3001}-\x{3003}！，：；？\x{1f000}-\x{1faff}]": r" \0 ",
}

# It keeps the words on either side of a gap from reading as one phrase.
PLACEHOLDER = "_"


def own_words(texts: pa.StringArray) -> pa.StringArray:
    """The texts with a placeholder for all that is shown, and with spaces around marks beyond ASCII."""
    for pattern, replacement in _MARKS.items():  # most texts are ASCII, or become so in the first round
        if (beyond_ascii := pc.invert(pc.string_is_ascii(texts))).true_count:
            plainer = pc.replace_substring_regex(texts.filter(beyond_ascii), pattern, replacement)
            texts = pc.replace_with_mask(texts, beyond_ascii, plainer)
    return pc.replace_substring_regex(texts, _ANYTHING_SHOWN, f" {PLACEHOLDER} ")
