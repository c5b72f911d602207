"""The tabs of the Roles page."""

import streamlit as st

from pages.roles import names
from pages.shared import controls, pickers, text, views, workspace
from socroles_core import charts
from socroles_core.audience import Right
from socroles_core.charts.roles import SURVEY_MEASURES
from socroles_core.common import counted, listed
from socroles_core.export import csv_bytes
from socroles_core.features.tone import parse_lexicon
from socroles_core.roles import inspection
from socroles_core.roles.model import Piece
from socroles_core.roles.resampling import DEPENDABLE
from socroles_core.roles.space import BLOCK_LABELS
from socroles_core.roles.validity import SURVEY_ROWS
from socroles_core.settings.roles import MOST_ITERATIONS

_DISTANCES = {
    "balanced": "Balanced: squared Euclidean on log values",
    "paper": "The paper's: cosine, Euclidean and edit distance",
}
_FORMULAS = (
    r"D_i = \sum_\text{blocks} d_i",
    r"\text{nearness}_i = \left(\frac{\min_k D_k}{D_i}\right)^{1/(m-1)}",
    r"\mu_i = \frac{\text{nearness}_i}{\sum_k \text{nearness}_k}",
)
_FITTINGS = {"pooled": "One model for all windows", "per-window": "A model per window, matched"}


def profiles() -> None:
    _profiles()
    if workspace.current().analysis.may(Right.CURATION):
        text.heading("Rename")
        names.rename()


def _profiles() -> None:
    roles = workspace.current().analysis.roles
    if roles.profiles.columns.empty:
        text.notice("No value differs between members, so there is no profile to show.")
        return
    said = f"Typical values in one {roles.features.windows.unit}. Blue is above the community's usual, orange below."
    if "negative_share" in roles.profiles:
        said += " Negative words are a share of the words that have a tone, by weight."
    text.quiet(said)
    with_intervals = st.toggle("With 90% intervals", help="From refits on resampled members, which take a moment.")
    stability = workspace.current().analysis.role_stability if with_intervals else None
    views.chart(charts.role_profiles(roles, stability), "profiles")
    if roles.model.options.is_per_window:
        text.heading(
            "Drift", "Each window has a model of its own. This is how far its centres lie from the roles' profiles."
        )
        views.chart(charts.role_drift(roles), "drift")


def tuning() -> None:
    _who_moved()
    surveyed = workspace.current().analysis.role_survey
    if surveyed.empty:
        text.notice("Members are too alike for any number of roles to be compared.")
        return
    left, right = st.columns([1, 2.4], gap="large")
    with left:
        _default_number()
        measure = st.radio(
            "Measure",
            list(SURVEY_MEASURES),
            format_func=SURVEY_MEASURES.__getitem__,
            help="These say how distinct the roles are, and nearly always favour few. Whether a role comes back is "
            "said above.",
        )
    with right:
        views.chart(charts.survey_grid(surveyed, measure), "survey")
        text.quiet(f"Bluer is better. Each cell is a pooled fit on up to {SURVEY_ROWS:,} rows.")
        views.download("CSV", lambda: csv_bytes(surveyed), "survey.csv", "Every measure for every c and m.", "tertiary")


def _default_number() -> None:
    space = workspace.current()
    default = space.analysis.default_roles
    if not default.tried:
        text.quiet(f"The paper's distance takes {default.c} roles unless you choose another number.")
    else:
        if default.tried[default.c] >= DEPENDABLE:
            why = f"The most, up to five, that all came back in {DEPENDABLE:.0%} of refits on resampled members."
        else:
            why = f"No number came back in {DEPENDABLE:.0%} of refits on resampled members. This came nearest."
        tried = listed(f"{share:.0%} with {c} roles" for c, share in default.tried.items())
        text.heading(
            f"Suggested: {default.c} roles", f"{why} At the default m and weights, the shakiest came back in {tried}."
        )
    if space.settings.roles.c not in (None, default.c):
        st.button(
            f"Use c = {default.c}",
            on_click=space.update,
            args=({"roles.c": None},),
            help="Go back to the number that the data bear out.",
        )


def _who_moved() -> None:
    space = workspace.current()
    roles, memory = space.analysis.roles, space.opened.memory
    if (pinned := memory.get("pinned")) is None:
        return
    moved, options = inspection.moved_rows(pinned, roles), pinned.model.options
    if moved is None:
        text.notice("The pinned fit has other windows or members. Pin again to compare.")
        return
    text.heading(
        f"{counted(len(moved), 'row')} of {len(roles.memberships):,} moved to another role",
        f"Against the pinned fit: c = {len(pinned.names)}, m = {options.m:g}, {options.distance_used} distance.",
    )
    if len(moved):
        columns = {
            "member_id": "Member",
            "window": "Window",
            "before": "Pinned role",
            "after": "Role now",
            "membership": views.number("Membership"),
        }
        views.table(moved, "moved", columns)


def inside() -> None:
    ways = {"Step through": _iterations, "One member in numbers": _worked_example}
    help = "The solver's iterations, or how one row's memberships follow from its distances."
    key = workspace.current().key("inside")
    way = st.segmented_control(
        "Show", list(ways), default="Step through", required=True, key=key, help=help, persist_state="session"
    )
    ways[way]()


def _iterations() -> None:
    analysis = workspace.current().analysis
    roles, labels = analysis.roles, analysis.features.windows.labels
    piece: Piece = max(roles.model.pieces, key=lambda piece: len(piece.rows))
    if piece.window is not None:
        pieces = {labels[own.window or 0]: own for own in roles.model.pieces}
        piece = pieces[
            st.selectbox(
                "Model of window",
                list(pieces),
                list(pieces).index(labels[piece.window]),
                help="Each window is fitted apart.",
                width=220,
            )
        ]
    steps = inspection.steps_of(piece)
    step = (
        len(steps)
        if len(steps) < 2
        else st.slider(
            "Iteration", 1, len(steps), 1, help="Memberships follow from the centres, and the next centres from those."
        )
    )
    left, right = st.columns([1.6, 1])
    with left:
        views.chart(charts.role_map(roles, drawn=inspection.map_at_step(roles, piece, step)), "step-map")
    with right:
        views.chart(charts.objective_curve(steps, step), "objective")
    st.latex(r"J = \sum_j \sum_i \mu_{ij}^m \, D(x_j, c_i) = " + f"{steps.loc[step, 'objective']:.6g}")
    text.quiet(
        "As printed, a centre is a plain mean, which does not minimise these distances, so J may rise."
        if roles.model.options.as_printed
        else "The best restart. Within a phase J never rises; it steps up where a phase adds the sequence or more rows."
    )


def _worked_example() -> None:
    analysis = workspace.current().analysis
    roles, keys = analysis.roles, analysis.features.keys
    if not roles.model.space.blocks:
        text.notice("No block differs between members, so every distance is 0.")
        return
    with st.container(horizontal=True):
        member_id = pickers.member(
            "Member",
            "worked",
            analysis.ranking["rank"][roles.main.notna()],
            "Whose memberships to work out.",
            required=True,
        )
        if member_id is None:
            return
        rows = keys.index[keys["member"] == analysis.features.member_ids.get_loc(member_id)][::-1]
        labels = analysis.features.windows.labels
        row = st.selectbox(
            "In window",
            rows,
            format_func=lambda row: labels[keys["win"][row]],
            help="Windows in which they were active.",
            width=160,
        )
    with st.container(horizontal=True, horizontal_alignment="center", vertical_alignment="center", gap="medium"):
        for formula in (*_FORMULAS, f"m = {roles.model.options.m:g}"):
            st.latex(formula, width="content")
    worked = inspection.worked_example(roles, row).reset_index(names="role")
    columns = {
        column: views.number(column, "%.4f", "The weighted distance in this block.")
        for column in worked
        if column in BLOCK_LABELS.values()
    }
    columns |= {
        "D": views.number("D", "%.4f"),
        "nearness": views.number("Nearness", "%.4f"),
        "membership": views.share_bar("Membership"),
    }
    views.table(
        worked,
        "worked",
        {
            "role": "Role",
            **columns,
            "level": st.column_config.TextColumn("Level", help="L below 0.25, M from 0.25, H from 0.75."),
        },
        rows=12,
    )


def method() -> None:
    space = workspace.current()
    options = space.settings.roles
    left, right = st.columns(2, gap="large")
    with left:
        controls.bound(
            st.toggle,
            "As printed",
            "roles.as_printed",
            help="The method to the letter: raw distances, random first centres, plain means and a model per window. "
            "For study.",
        )
        if options.as_printed:
            text.quiet("As printed, the distance is the paper's, unscaled, and each window has a model of its own.")
        else:
            controls.choice(
                "Distance", "roles.distance", _DISTANCES, "The balanced one separates roles better on forums."
            )
            controls.choice("Fitting", "roles.fitting", _FITTINGS, "With one model, a role means the same throughout.")
        controls.bound(
            st.number_input,
            "Seed",
            "seed",
            min_value=0,
            max_value=2**32 - 1,
            help="Sets the random first centres, and the order in which groups are found.",
        )
        controls.bound(
            st.number_input,
            "Most iterations",
            "roles.max_iterations",
            min_value=1,
            max_value=MOST_ITERATIONS,
            step=100,
            disabled=not space.analysis.may(Right.CURATION),
            help="A run of the solver stops here, even if it has not settled. Only the owner can change it.",
        )
        _lexicon()
    with right:
        used = space.analysis.roles.model.space.blocks
        for block, weight in options.weights.under(options.distance_used).items():
            if block not in used and (block == "own" or (block == "content" and weight)):
                continue
            help = "How much this block counts in the distance." if block in used else "This fit does not use it."
            controls.slider(
                f"Weight of {BLOCK_LABELS[block]}", f"roles.weights.{block}", 0.0, 4.0, 0.25, help, auto=weight
            )


def _lexicon() -> None:
    space = workspace.current()
    if space.is_read_only:
        return
    if space.settings.lexicon:
        label = f"Drop my lexicon of {counted(len(space.settings.lexicon), 'word')}"
        st.button(label, on_click=space.update, args=({"lexicon": {}},), help="Go back to the English word weights.")
    else:
        help = "A word and its weight on each line, negative for negative words. It may be in any language."
        pickers.small_file(
            "A lexicon of your own",
            "lexicon",
            lambda content, name: space.update({"lexicon": parse_lexicon(content, name)}),
            help,
        )
