"""The one way from threads and subjects to what they are called. A title or a tag may hold anything a member typed."""

from collections.abc import Iterable

import pandas as pd

from socroles_core.audience.rights import Right
from socroles_core.common import shortened
from socroles_core.community import Community

EXCERPT = 90  # characters of an opening that stand in for a title

_WITH_TITLES = """
SELECT coalesce(thread_id, message_id) AS thread_id, coalesce(title, '') AS title, section,
       CASE WHEN regexp_matches(url, '^https?://') THEN url ELSE '' END AS url
FROM messages RIGHT JOIN openings USING (row) ORDER BY place
"""
_WITHOUT_TITLES = """
SELECT 'thread-' || left(md5($key || row), 10) AS thread_id, '' AS title, section, '' AS url
FROM messages RIGHT JOIN openings USING (row) ORDER BY place
"""


class Titles:
    def __init__(self, community: Community, rights: Right, key: int, sections: dict[str, str]) -> None:
        self._database, self._rights, self._key, self._sections = community.reader, rights, key, sections

    def of(self, threads: pd.DataFrame) -> pd.DataFrame:
        """For threads with the `row` of their first message: the thread_id, title, section and url to show."""
        openings = threads[["row"]].reset_index(drop=True).reset_index(names="place")
        if Right.TITLES in self._rights:
            found = self._database.frame(_WITH_TITLES, openings=openings)
        else:
            found = self._database.frame(_WITHOUT_TITLES, openings=openings, key=str(self._key))
        return found.assign(section=found["section"].map(self._sections)).set_axis(threads.index)

    def labelled(self, threads: pd.DataFrame) -> pd.DataFrame:
        """The same with a `label`: the title, else the first words if text may be seen, else the time."""
        found = self.of(threads)
        label = found["title"]
        if Right.TEXT in self._rights and len(untitled := threads.loc[label == "", ["row"]]):
            query = f"""SELECT thread, left(regexp_replace(text, '\\s+', ' ', 'g'), {EXCERPT + 1}) AS words
                        FROM messages JOIN untitled USING (row)"""
            words = self._database.frame(query, untitled=untitled.reset_index(names="thread")).set_index("thread")
            openings = words["words"].reindex(label.index).fillna("")
            label = label.mask(label == "", openings.map(lambda opening: shortened(opening, EXCERPT)))
        form = "Begun on %Y-%m-%d %H:%M" if Right.NAMES in self._rights else "Begun in %B %Y"
        return found.assign(
            label=label.mask(label == "", threads["started_at"].fillna(threads["last_at"]).dt.strftime(form))
        )

    def opening_id(self, row: int) -> str:
        """The id of a thread's first message, by which the owner corrects it; empty where titles are hidden."""
        found = self._database.row("SELECT message_id FROM messages WHERE row = $row", row=row)
        return found["message_id"] if Right.TITLES in self._rights else ""

    def subjects(self, names: Iterable[str]) -> dict[str, str]:
        """What to call each of the subjects, which come with the largest first."""
        is_open = Right.TITLES in self._rights
        return {name: name if is_open else f"Subject {number}" for number, name in enumerate(names, 1)}

    def rows_matching(self, query: str) -> pd.DataFrame:
        """The `row` of each message whose title or text holds every word, as far as those may be seen."""
        columns = [name for name, right in (("title", Right.TITLES), ("text", Right.TEXT)) if right in self._rights]
        seen = f"lower(concat_ws(' ', '', {', '.join(columns or ['NULL'])}))"
        words = {f"word{number}": word for number, word in enumerate(query.lower().split())}
        holds = " AND ".join(f"contains({seen}, ${name})" for name in words) or "false"
        return self._database.frame(f"SELECT row FROM messages WHERE {holds}", **words)
