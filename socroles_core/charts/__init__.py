"""Results in, Plotly figures out: the same ones for the pages, the report and a notebook."""

from socroles_core.charts.changes import (
    member_roles,
    members_by_windows,
    membership_over_time,
    newcomer_outcomes,
    next_steps,
    role_flows,
)
from socroles_core.charts.classes import (
    class_sizes,
    member_classes,
    member_degrees,
    membership_functions,
)
from socroles_core.charts.comparison import compared_shares
from socroles_core.charts.overview import core_curve, forecast_scores
from socroles_core.charts.review import cohort_outcomes, writers_over_time
from socroles_core.charts.roles import (
    objective_curve,
    role_drift,
    role_map,
    role_mix,
    role_profiles,
    survey_grid,
)
from socroles_core.charts.subjects import one_subject, subjects_over_time
from socroles_core.charts.threshold import round_mixture, strengths_and_cut, threshold_scores

__all__ = [
    "class_sizes",
    "cohort_outcomes",
    "compared_shares",
    "core_curve",
    "forecast_scores",
    "member_classes",
    "member_degrees",
    "member_roles",
    "members_by_windows",
    "membership_functions",
    "membership_over_time",
    "newcomer_outcomes",
    "next_steps",
    "objective_curve",
    "one_subject",
    "role_drift",
    "role_flows",
    "role_map",
    "role_mix",
    "role_profiles",
    "round_mixture",
    "strengths_and_cut",
    "subjects_over_time",
    "survey_grid",
    "threshold_scores",
    "writers_over_time",
]
