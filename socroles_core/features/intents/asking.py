"""Whether a message, if it opens a thread, asks or tells."""

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.community import Database
from socroles_core.features.intents.signs import SIGNS, signs_in
from socroles_core.features.words.language import judge_language
from socroles_core.features.words.own_words import own_words
from socroles_core.features.words.tokens import tokenize

QUESTION_SHARE = 0.1  # of the sentences
SHORT_OPENING = 100  # words; a longer one that holds a question or a failure is more often an essay
TITLES_AT_ONCE = 200_000

# A question mark says "asks" in any language. Without one, only English says "tells".
ASKS = f"""
CASE WHEN title.questions > 0 OR title.seeks_help OR own.questions >= greatest({QUESTION_SHARE} * own.sentences, 1)
          OR (own.words <= {SHORT_OPENING} AND (own.questions > 0 OR own.seeks_help)) THEN true
     WHEN own.seeks_help IS NOT NULL OR ($has_text AND own.words = 0 AND title.seeks_help IS NOT NULL) THEN false END
"""


def title_signs(database: Database) -> pa.Table:
    """The signs in each title, with the `row` of its message."""
    titles = database.table("SELECT row, title FROM messages WHERE title <> ''")
    batches = []
    for batch in titles.combine_chunks().to_batches(TITLES_AT_ONCE):
        tokens = tokenize(own_words(pc.cast(batch["title"], pa.string())))
        batches.append(pa.record_batch(signs_in(tokens, judge_language(tokens), are_titles=True), schema=SIGNS))
    return pa.Table.from_batches(batches, SIGNS).append_column("row", titles["row"])
