"""The terms and rules as scikit-fuzzy's own objects, for a researcher to carry on there."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import Any

import numpy as np
import pandas as pd

from socroles_core.classes.terms import Breakpoints, term_degrees
from socroles_core.common import FloatArray
from socroles_core.errors import SettingsError
from socroles_core.settings.classes import Rule, Variable


def control_system(values: pd.DataFrame, breakpoints: Mapping[Variable, Breakpoints], rules: Sequence[Rule]) -> Any:
    """`values` has a column for each variable that is known; conditions on the others are left out."""
    from skfuzzy import control, trimf

    usable = [rule for rule in rules if any(variable in values for variable in rule.when)]
    if not usable:
        raise SettingsError("No rule rests on anything that this source gives.")
    inputs = {}
    for variable in (variable for variable in breakpoints if variable in values):
        points = np.array(breakpoints[variable], float)
        # scikit-fuzzy interpolates between the points of a universe, so a step needs one just below it.
        universe = np.unique(
            np.r_[0, points, np.nextafter(points, -np.inf), max(values[variable].max(), points[-1]) + 1]
        )
        inputs[variable] = control.Antecedent(universe, variable)
        for term, degrees in term_degrees(universe, breakpoints[variable]).items():
            inputs[variable][term] = degrees
    names = list(dict.fromkeys(rule.name for rule in usable))
    classes = control.Consequent(np.arange(-1, 2 * len(names)) / 2, "class")
    for place, name in enumerate(names):
        classes[name] = trimf(classes.universe, [place - 0.5, place, place + 0.5])

    def condition(rule: Rule) -> Any:
        known = {variable: dict.fromkeys(terms) for variable, terms in rule.when.items() if variable in inputs}
        return reduce(
            and_, (reduce(or_, (inputs[variable][term] for term in terms)) for variable, terms in known.items())
        )

    return control.ControlSystem(
        [
            control.Rule(condition(rule), classes[rule.name], f"{number}. {rule.name}", or_func=_capped_sum)
            for number, rule in enumerate(usable, 1)
        ]
    )


def _capped_sum(one: FloatArray, other: FloatArray) -> FloatArray:
    return np.minimum(one + other, 1)
