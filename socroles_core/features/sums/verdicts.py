"""A person's verdicts laid over the analysed history. Nothing is judged or worked out again for them."""

from dataclasses import replace

import pyarrow as pa

from socroles_core.community.judgements import TEXT_DIGEST
from socroles_core.features.sums.activity import Activity
from socroles_core.settings.tone import Verdict

_GIVEN = pa.schema({"message_id": pa.string(), "text_digest": pa.string(), "is_attack": pa.bool_()})

# A text that the platform has hidden since was not edited, so the verdict on it stands.
_STANDING = f"""
SELECT seq, is_attack FROM given JOIN messages USING (message_id) JOIN all_messages USING (row)
WHERE text_digest = {TEXT_DIGEST} OR coalesce(text, '') = ''
"""


def with_verdicts(activity: Activity, verdicts: tuple[Verdict, ...]) -> Activity:
    """The same activity, in which a message is an attack or none as its latest standing verdict says."""
    if not verdicts or not activity.with_attacks:
        return activity
    latest = {verdict.message_id: verdict.model_dump() for verdict in verdicts}
    given = pa.Table.from_pylist(list(latest.values()), _GIVEN)
    standing = activity.history.database.table(_STANDING, given=given).to_pydict()
    return replace(activity, verdicts=dict(zip(standing["seq"], standing["is_attack"], strict=True)))
