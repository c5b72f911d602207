"""Change patterns: the frequent sequences of (role, level) in members' histories, read as sentences."""

import hashlib
import math
from dataclasses import dataclass
from itertools import chain, groupby, islice, pairwise

import pandas as pd

from socroles_core.changes.chance import against_chance
from socroles_core.changes.histories import Histories, histories_of
from socroles_core.changes.prefixspan import Sequences, Steps, grow
from socroles_core.common import counted, listed
from socroles_core.notes import Note, Remedy
from socroles_core.roles.result import LEVELS, Roles
from socroles_core.settings.changes import ChangeSettings

MAX_PATTERNS = 4_000  # that are searched; the commonest come first
KINDS = ("change", "departure", "return", "steady")
_COLUMNS = {
    "kind": "str",
    "sentence": "str",
    "pattern": "str",
    "steps": "int",
    "members": "int",
    "support": "float",
    "lift": "float",
    "is_variant": "bool",
}
_LEVEL_WORDS = {"L": "hardly ", "M": "partly ", "H": ""}


@dataclass(frozen=True, eq=False)
class Patterns:
    """By kind, and within a kind those beyond chance first."""

    table: pd.DataFrame  # kind, sentence, pattern, steps, members, support, lift, is_variant, expected, beyond_chance
    steps: tuple[Steps, ...]  # of each row of the table
    histories: Sequences
    member_ids: pd.Index
    max_gap: int | None
    notes: tuple[Note, ...]

    def members_behind(self, row: int) -> pd.Index:
        return self.member_ids[self.histories.holders(self.steps[row], self.max_gap)]

    @property
    def keys(self) -> pd.Series:
        """For each row, a short text by which the same pattern is known under other settings."""
        return self.table["sentence"].map(lambda sentence: hashlib.sha256(sentence.encode()).hexdigest()[:12])

    def findings(self, most: int, kind: str = "change") -> list[str]:
        """Sentences on the patterns that lie farthest beyond chance; none if no pattern does."""
        table = self.table
        found = table[(table["kind"] == kind) & table["beyond_chance"] & ~table["is_variant"]].head(most)
        return [
            f"{counted(members, 'member')} were {sentence[0].lower()}{sentence[1:]} "
            f"Chance would give {expected * len(self.member_ids):,.0f}."
            for members, sentence, expected in found[["members", "sentence", "expected"]].to_numpy()
        ]


def patterns_of(roles: Roles, settings: ChangeSettings, seed: int) -> Patterns:
    """The frequent patterns of members' histories, each tested against shuffles that `seed` draws."""
    histories = histories_of(roles, settings.include_low)
    sequences, everyone = histories.sequences(), len(histories.member_ids)
    min_count = max(settings.min_members, math.ceil(settings.min_support * everyone - 1e-9))
    found = dict(islice(grow(sequences, min_count, settings.max_steps, settings.max_gap), MAX_PATTERNS + 1))
    notes = []
    if len(found) > MAX_PATTERNS:
        floor = min(found.values())
        found = {steps: support for steps, support in found.items() if support > floor} or found
        said = (
            f"There are more than {MAX_PATTERNS:,} frequent patterns, so the list is cut at those that "
            f"{counted(min(found.values()), 'member')} or more share."
        )
        notes.append(Note(said, Remedy("Look for shorter ones", "changes.max_steps", ("NUMBER",))))
    # A last step of silence means that they have not come back. A pause is told by what follows it.
    kinds = {steps: _kind(steps, histories) for steps in found if steps[-1] != (histories.pause,)}
    absorbed = _absorbed(found, kinds) if settings.closed_only else set()
    kept = [
        steps
        for steps, kind in kinds.items()
        if steps not in absorbed and (kind != "steady" or not settings.changes_only)
    ]
    kept.sort(key=lambda steps: (-found[steps], len(steps), steps))
    chance = against_chance(histories, kept, settings.max_gap, seed)
    # "A, A, B" tells the same story as "A, B". One form tells it: the commonest, of those beyond chance if any is.
    forms = [kept[row] for row in chance.sort_values("beyond_chance", ascending=False, kind="stable").index]
    tellers = set({tuple(itemset for itemset, _ in groupby(steps)): steps for steps in reversed(forms)}.values())
    shares = {itemset: len(sequences.holders((itemset,))) / everyone for itemset in set(chain.from_iterable(kept))}

    rows = [
        (
            kinds[steps],
            _sentence(steps, roles.names),
            " > ".join(" + ".join(_item(item, roles.names) for item in itemset) for itemset in steps),
            len(steps),
            found[steps],
            found[steps] / everyone,
            found[steps] / everyone / math.prod(shares[itemset] for itemset in sorted(set(steps))),
            steps not in tellers,
        )
        for steps in kept
    ]
    table = _ordered(
        pd.DataFrame(rows, columns=list(_COLUMNS))
        .astype(_COLUMNS)
        .assign(expected=chance["expected"] / everyone, beyond_chance=chance["beyond_chance"])
    )
    if len(roles.features.windows.periods) < 2:
        shorter = Remedy("Choose a shorter one", "window", ("LENGTH",))
        notes.append(Note("The history fits into one window, so no change can be seen.", shorter))
    elif table.empty:
        lower = Remedy("Lower the support", "changes.min_support", ("SHARE",))
        notes.append(Note(f"No change is shared by {counted(min_count, 'member')}.", lower))
    elif not table["beyond_chance"].any():
        notes.append(Note("No pattern of roles is commoner than chance would make it."))
    steps = tuple(kept[row] for row in table.index)
    return Patterns(
        table.reset_index(drop=True), steps, sequences, histories.member_ids, settings.max_gap, tuple(notes)
    )


def _ordered(table: pd.DataFrame) -> pd.DataFrame:
    """Those beyond chance by their lead over it. The others keep their order, and variants come after either."""
    keys = pd.DataFrame(
        {
            "kind": table["kind"].map(KINDS.index),
            "is_chance": ~table["beyond_chance"],
            "is_variant": table["is_variant"],
            "lag": (table["expected"] - table["support"]).where(table["beyond_chance"], 0),
            "place": table.index,
        }
    )
    return table.loc[keys.sort_values(list(keys)).index]


def _absorbed(found: dict[Steps, int], kinds: dict[Steps, str]) -> set[Steps]:
    """Patterns that are not closed: one of their kind with a further item has the same support."""
    absorbed = set()
    for steps, kind in kinds.items():
        for place, itemset in enumerate(steps):
            for item in itemset:
                rest = tuple(other for other in itemset if other != item)
                shorter = (*steps[:place], *([rest] if rest else []), *steps[place + 1 :])
                if found.get(shorter) == found[steps] and kinds.get(shorter) == kind:
                    absorbed.add(shorter)
    return absorbed


def _kind(steps: Steps, histories: Histories) -> str:
    """A change needs a step with a role that the step before it lacks; a level alone is not one."""
    silent = [itemset[0] >= histories.pause for itemset in steps]
    if silent[0] or any(one and other for one, other in pairwise(silent)):
        return "steady"  # says no more than the same pattern without that silence
    if any(silent):
        return "departure" if silent[-1] else "return"
    held = [{item // len(LEVELS) for item in itemset if item % len(LEVELS)} for itemset in steps]
    return "change" if any(before and after - before for before, after in pairwise(held)) else "steady"


def _item(item: int, names: tuple[str, ...]) -> str:
    role, level = divmod(item, len(LEVELS))
    return "inactive" if role == len(names) else f"{names[role]} ({LEVELS[level]})"


def _sentence(steps: Steps, names: tuple[str, ...]) -> str:
    def words(itemset: tuple[int, ...]) -> str:
        held = [divmod(item, len(LEVELS)) for item in itemset]
        return listed(
            "silent" if role == len(names) else _LEVEL_WORDS[LEVELS[level]] + names[role] for role, level in held
        )

    runs = [(words(itemset), len(list(run))) for itemset, run in groupby(steps)]
    return "First " + ", then ".join(f"{held} for {times} windows" if times > 1 else held for held, times in runs) + "."
