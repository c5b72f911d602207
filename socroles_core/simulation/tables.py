"""A simulated community as the three tables, with the planted truth beside them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from socroles_core.common import IntArray, Progress, silent
from socroles_core.community import Collector, Community, ListedFile
from socroles_core.errors import InputError, SettingsError
from socroles_core.simulation import story, subjects, words
from socroles_core.simulation.events import MONTH_STARTS, REACTION_KINDS, messages_of, reactions_of
from socroles_core.simulation.plan import CAREERS
from socroles_core.simulation.population import ROLE_NAMES, Population, population_of

NAME = "Allotment Talk"
SAMPLE_MEMBERS = 400
MESSAGES_PER_MEMBER = 40
MARKER = "simulated.json"
_BATCH = 200_000


@dataclass(frozen=True, eq=False)
class Simulation:
    seed: int
    population: Population
    messages: pd.DataFrame
    reactions: pd.DataFrame
    has_story: bool = False

    def community(self) -> Community:
        collector = Collector()
        collector.simulated = True
        collector.formats["simulation"] = 1
        file = collector.list_file(ListedFile.at("simulation"))
        for name, batches in self._tables().items():
            for batch in batches:
                collector.add_table(name, batch, file)
        return collector.finish(NAME).community()

    def truth(self) -> dict[str, pd.DataFrame]:
        """What was planted: each member's group and part, whether they flame, their role by month, and the changes."""
        members, stints = self.population.members, self.population.stints
        ids, roles = _ids("m", members.index.to_numpy()).to_pandas(), np.array(ROLE_NAMES)
        months = _times(MONTH_STARTS).to_pandas().dt.strftime("%Y-%m").to_numpy()
        return {
            "members": members[["name", "group", "is_flamer", "part"]].set_index(ids.rename("member_id")).reset_index(),
            "roles": pd.DataFrame(
                {
                    "member_id": ids.array[stints["member"]],
                    "window": months[stints["month"]],
                    "role": roles[stints["role"]],
                }
            ),
            "changes": pd.DataFrame([c[:2] for c in CAREERS if c.first != c.then], columns=["from_role", "to_role"]),
        }

    def write(self, folder: Path, progress: Progress = silent) -> None:
        """CSV tables that open as a source, and the truth in a folder of its own."""
        if not (folder / MARKER).exists() and any((folder / f"{name}.csv").exists() for name in self._tables()):
            raise InputError(f"{folder} holds tables that are not simulated. Choose another folder.")
        (folder / "truth").mkdir(parents=True, exist_ok=True)
        about = {"simulated": True, "members": len(self.population.members), "messages": len(self.messages)}
        (folder / MARKER).write_text(json.dumps({**about, "seed": self.seed}, indent=2) + "\n")
        for name, batches in self._tables().items():
            with (folder / f"{name}.csv").open("wb") as file:
                for number, batch in enumerate(batches):
                    progress(
                        f"Writing {name}.csv", number * _BATCH / len(self.messages) if name == "messages" else None
                    )
                    pyarrow.csv.write_csv(batch, file, pyarrow.csv.WriteOptions(include_header=number == 0))
        for name, table in self.truth().items():
            table.to_csv(folder / "truth" / f"{name}.csv", index=False)

    def _tables(self) -> dict[str, Iterator[pa.Table]]:
        return {"members": self._members(), "messages": self._messages(), "reactions": self._reactions()}

    def _members(self) -> Iterator[pa.Table]:
        members = self.population.members
        yield pa.table(
            {
                "member_id": _ids("m", members.index.to_numpy()),
                "joined_at": _times(MONTH_STARTS[members["arrival"]]),
                **{column: members[column] for column in ("name", "is_staff", "friends", "privacy")},
            }
        )

    def _messages(self) -> Iterator[pa.Table]:
        received = {
            f"{kind}s": np.bincount(
                self.reactions["message"][self.reactions["kind"] == code], minlength=len(self.messages)
            )
            for code, kind in enumerate(REACTION_KINDS[:3])
        }
        turns = self.messages.groupby("author").cumcount().to_numpy()
        for start in range(0, len(self.messages), _BATCH):
            rows = self.messages.iloc[start : start + _BATCH]
            root, parent = rows["root"].to_numpy(), rows["parent"].to_numpy()
            subject, section = rows["subject"].to_numpy(np.int64), rows["group"].to_numpy() % len(subjects.SECTIONS)
            voice = np.array([words.VOICES.index(role) for role in ROLE_NAMES])[rows["role"]]
            table = pa.table(
                {
                    "message_id": _ids("p", rows.index.to_numpy()),
                    "author_id": _ids("m", rows["author"].to_numpy()),
                    "created_at": _times(rows["time"].to_numpy()),
                    "thread_id": _ids("t", root),
                    "parent_id": _ids("p", parent),
                    "section": pa.array(list(subjects.SECTIONS)).take(section),
                    "kind": pa.array(["reply", "thread", "poll"]).take((parent < 0) + rows["is_poll"].to_numpy(int)),
                    "media": pa.array(["status", "link", "photo", "video"]).take(rows["media"].to_numpy()),
                    "is_personal": rows["is_personal"].to_numpy(),
                    "title": pc.if_else(
                        parent < 0, subjects.titles(subject, voice != words.VOICES.index("host"), root), None
                    ),
                    "text": words.texts(
                        np.where(rows["is_attack"], words.VOICES.index("attack"), voice),
                        subject,
                        root,
                        rows["author"].to_numpy(),
                        turns[rows.index],
                    ),
                    **{column: counts[rows.index] for column, counts in received.items()},
                }
            )
            yield pa.concat_tables([table, story.spam()], promote_options="default") if self.has_story else table

    def _reactions(self) -> Iterator[pa.Table]:
        for start in range(0, max(len(self.reactions), 1), _BATCH):
            rows = self.reactions.iloc[start : start + _BATCH]
            yield pa.table(
                {
                    "member_id": _ids("m", rows["member"].to_numpy()),
                    "message_id": _ids("p", rows["message"].to_numpy()),
                    "created_at": _times(rows["time"].to_numpy()),
                    "kind": pa.array(REACTION_KINDS).take(rows["kind"].to_numpy()),
                }
            )


def simulate(members: int | None = None, messages: int | None = None, seed: int = 0) -> Simulation:
    """A made-up gardening forum over two years. The same arguments give the same forum.

    Without a size it is the dashboard's sample, whose last months tell a story.
    """
    has_story = members is None and messages is None
    members = SAMPLE_MEMBERS if members is None else members
    messages = MESSAGES_PER_MEMBER * members if messages is None else messages
    if members < 2 or messages < members or seed < 0:
        raise SettingsError("A simulation needs at least 2 members, a message for each, and a seed of 0 or more.")
    random = np.random.default_rng(seed)
    population = population_of(members, messages, random)
    if has_story:
        population = story.cast(population)
    written = messages_of(population, messages, random, has_story)
    return Simulation(seed, population, written, reactions_of(population, written, random), has_story)


def _ids(prefix: str, positions: IntArray) -> pa.Array:
    numbers = pa.array(positions + 1, mask=positions < 0).cast(pa.string())
    return pc.binary_join_element_wise(prefix, numbers, "")


def _times(seconds: IntArray) -> pa.Array:
    return pa.array(seconds, pa.timestamp("s"))
