"""Behaviour classes of all members, and what they were worked out from."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from socroles_core.classes import rules as inference
from socroles_core.classes.characteristics import ABOUT, Norms, known_variables, norms_of, scaled, values_of
from socroles_core.classes.handover import control_system
from socroles_core.classes.hostility import attack_rates
from socroles_core.classes.terms import Breakpoints, calibrated
from socroles_core.common import counted, listed
from socroles_core.features.sums.activity import Activity
from socroles_core.settings.classes import (
    CHARACTERISTICS,
    NO_CLASS,
    PAPER_RULES,
    TERMS,
    ActivenessWeights,
    Rule,
    Variable,
)

ALIKE_WITHIN = 0.1  # of the median, on the scale of 0 to 1
FEW_APART = 0.01

GLOSSES = {
    "Activist": "active, draws a response, and does more than reply",
    "Moderator": "active, mostly replies to others, and is friendly; need not be staff",
    "Flamer": "active, draws little response, and has attacked people in writing",
    "Author": "writes little and seldom replies, but draws a response",
    "Critic": "answered by many, draws little response for each message, and has attacked people in writing",
    "Reader": "writes little, seldom replies, and draws little response",
    NO_CLASS: "fits no rule well; that is no judgement",
}


@dataclass(frozen=True, eq=False)
class Measures:
    """Counts and raw values by member id: a row for all who wrote or reacted, or one for each of their spans."""

    conduct: pd.DataFrame
    values: pd.DataFrame
    norms: Norms
    defaults: dict[Variable, Breakpoints]
    idle_accounts: int = 0

    def applied_to(self, conduct: pd.DataFrame) -> "Measures":
        """Other rows, such as one period's, under the norms and breakpoints that were fitted to these."""
        return Measures(conduct, values_of(conduct, self.norms), self.norms, self.defaults)

    @cached_property
    def scaled(self) -> pd.DataFrame:
        return scaled(self.values, self.conduct)

    @cached_property
    def attack_rates(self) -> pd.DataFrame:
        return attack_rates(self.conduct)

    @cached_property
    def known(self) -> list[Variable]:
        return [variable for variable in self.defaults if self.values[variable].notna().any()]

    def can_tell(self, rule: Rule) -> bool:
        """Whether the source gives what the rule cannot do without."""
        return inference.indispensable(rule) <= set(self.known)

    @cached_property
    def uniform(self) -> dict[Variable, int]:
        """The characteristics in which all but a few authors are alike, each with how many stand apart."""
        authors = self.scaled[self.conduct["messages"].to_numpy() > 0].dropna(axis=1)
        apart = ((authors - authors.median()).abs() > ALIKE_WITHIN).sum()
        return {name: int(count) for name, count in apart.items() if count < FEW_APART * len(authors)}


@dataclass(frozen=True, eq=False)
class Classes:
    measures: Measures
    breakpoints: dict[Variable, Breakpoints]
    rules: tuple[Rule, ...]
    degrees: pd.DataFrame  # (members, classes)
    label: pd.Series  # categorical; missing where no class fits

    @property
    def harsh(self) -> frozenset[str]:
        return frozenset(rule.name for rule in self.rules if rule.harsh)

    @property
    def degree(self) -> pd.Series:
        """The degree in one's own class."""
        return self.degrees.max(axis=1).where(self.label.notna())

    @cached_property
    def named(self) -> pd.Series:
        """The label, with "No clear class" for none."""
        return self.label.cat.add_categories(NO_CLASS).fillna(NO_CLASS)

    @property
    def sizes(self) -> pd.Series:
        return self.named.value_counts(sort=False)

    def sizes_among(self, is_chosen: pd.Series) -> pd.Series:
        """The sizes among those for whom this holds, by member id."""
        return self.named[is_chosen.reindex(self.named.index).to_numpy(bool)].value_counts(sort=False)

    def to_skfuzzy(self) -> Any:
        """The terms and rules as they are set, as a `skfuzzy.control.ControlSystem`.

        Its antecedents are named as the columns of `measures.values` are, and its consequent "class" has a term for
        each class. The safeguards that rest on attacks are no fuzzy rules, and are not in it.
        """
        rules = [rule for rule in self.rules if self.measures.can_tell(rule)]
        return control_system(self.measures.values[self.measures.known], self.breakpoints, rules)

    def applied_to(self, conduct: pd.DataFrame) -> "Classes":
        """The classes of other rows of conduct, with nothing fitted anew."""
        return classes_of(self.measures.applied_to(conduct), self.breakpoints, self.rules)

    @property
    def gaps(self) -> tuple[str, ...]:
        """A note on what the rules ask for and the source lacks, if anything."""
        used = {variable for rule in self.rules for variable in rule.when}
        if not (lacking := [ABOUT[name].label for name in ABOUT if name in used and name not in self.measures.known]):
            return ()
        told = {rule.name for rule in self.rules if self.measures.can_tell(rule)}
        untold = [name for name in self.degrees.columns if name not in told]
        also = f" Nobody can be classed as {listed(untold, 'or')}." if untold else ""
        return (
            f"The source cannot give {listed(lacking)}. The rules skip those conditions, so a class says less than "
            f"its name.{also}",
        )

    @property
    def notes(self) -> tuple[str, ...]:
        idle, silent = self.measures.idle_accounts, int((self.measures.conduct["messages"] == 0).sum())
        notes = list(self.gaps)
        for name, apart in self.measures.uniform.items():
            whom, others = (f"only {counted(apart, 'member')}", "all others") if apart else ("nobody", "all")
            usual = self.measures.scaled[name].median()
            notes.append(f"{ABOUT[name].label} tells {whom} apart here: {others} are near {usual:.2f}.")
        if silent:
            notes.append(f"Classes take in {counted(silent, 'member')} who reacted but never wrote.")
        if idle:
            notes.append(f"Classes leave out {counted(idle, 'account')} that neither wrote nor reacted.")
        return tuple(notes)

    def gloss(self, name: str) -> str:
        own, papers = ([rule.when for rule in rules if rule.name == name] for rules in (self.rules, PAPER_RULES))
        asked = {variable for when in own for variable in when}
        judged = [ABOUT[variable].label for variable in self.measures.known if variable in asked]
        if len(judged) == 1 < len(asked) and self.sizes[name]:  # the usual words would claim what nobody measured
            return f"by {judged[0]} alone, since the source gives no more"
        if own == papers:
            return GLOSSES[name]
        return "by a rule that you changed" if papers else "a class of your own"

    def uncovered(self) -> pd.DataFrame:
        """The combinations of terms that members without a class are nearest to, the commonest first."""
        values = self.measures.values[self.label.isna().to_numpy()]
        degrees = inference.fuzzified(
            values, {name: self.breakpoints[name] for name in CHARACTERISTICS if name in self.measures.known}
        )
        nearest = {
            name: pd.Categorical.from_codes(np.argmax(list(terms.values()), axis=0), list(TERMS))
            for name, terms in degrees.items()
        }
        counts = pd.DataFrame(nearest).groupby(list(nearest), observed=True).size()
        return counts.sort_values(ascending=False, kind="stable").reset_index(name="members")


def measures_of(activity: Activity, conduct: pd.DataFrame, weights: ActivenessWeights, dated: bool = False) -> Measures:
    """With `dated`, rows are spans of time, of which undated lifetime totals say nothing."""
    conduct = conduct.set_axis(activity.member_ids[conduct["member"]].rename("member_id"))
    norms = norms_of(conduct, known_variables(activity, activity.is_whole and not dated), weights)
    values = values_of(conduct, norms)
    idle = len(activity.members) - conduct["member"].nunique()
    return Measures(conduct, values, norms, calibrated(values[conduct["messages"].to_numpy() > 0]), idle)


def classes_of(measures: Measures, breakpoints: dict[Variable, Breakpoints], rules: tuple[Rule, ...]) -> Classes:
    used = {variable: breakpoints[variable] for rule in rules for variable in rule.when}
    is_hostile = measures.attack_rates["is_hostile"].to_numpy()
    by_rule = inference.rule_degrees(rules, inference.fuzzified(measures.values, used), is_hostile)
    # Rules with one name are alternatives, and the best of them counts.
    class_of_rule, names = pd.factorize(pd.Index([rule.name for rule in rules], dtype="str"))
    best = {name: by_rule[class_of_rule == code].max(axis=0) for code, name in enumerate(names)}
    degrees = pd.DataFrame(best, measures.conduct.index)
    codes = np.append(class_of_rule, inference.UNCLASSED)[inference.strongest(rules, by_rule)]
    label = pd.Series(pd.Categorical.from_codes(codes, names), degrees.index, name="class")
    return Classes(measures, breakpoints, rules, degrees, label)


def changed_members(before: Classes, after: Classes) -> pd.DataFrame:
    """Who has another class now, the most active first: member_id, before, after, messages. A new name is no change."""
    earlier, names = before.named.reindex(after.named.index), after.named.cat.categories
    renamed = {
        old.name: new.name
        for old, new in product(before.rules, after.rules)
        if old.when == new.when and old.name not in names and new.name not in earlier.cat.categories
    }
    same = (
        names.get_indexer([renamed.get(name, name) for name in earlier.cat.categories])[earlier.cat.codes]
        == after.named.cat.codes
    )
    table = pd.DataFrame({"before": earlier, "after": after.named, "messages": after.measures.conduct["messages"]})
    return table[~same & earlier.notna()].sort_values("messages", ascending=False, kind="stable").reset_index()
