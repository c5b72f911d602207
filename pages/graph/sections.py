"""The tabs of the Graph page."""

import numpy as np
import pandas as pd
import streamlit as st

from pages.shared import controls, moving, text, views, workspace
from socroles_core import charts, live
from socroles_core.common import IntArray, counted
from socroles_core.export import TABLES, csv_bytes, gexf_text
from socroles_core.settings import Period

_STEPS = ("1. Threshold and clusters", "2. First Gaussians", "3. After EM", "4. Next threshold")


def method() -> None:
    space = workspace.current()
    analysis, options = space.analysis, space.settings.graph
    left, right = st.columns(2, gap="large")
    with left:
        if analysis.has_messages:
            measures = {
                "replies": "Replies: threads in which one answered the other",
                "affiliation": "Affiliation: the paper's vector space",
            }
            controls.choice(
                "Strength of a tie",
                "graph.strength",
                measures,
                "On forums, replies predict better who will talk again.",
                auto=options.strength_used,
                resets="graph.threshold",
            )
            if options.strength_used == "affiliation":
                controls.choice(
                    "An affiliation is a",
                    "graph.affiliation",
                    {"thread": "Thread", "section": "Section", "subject": "Subject"},
                    "What members have in common. Subjects show members of like interests who have never met.",
                    resets="graph.threshold",
                )
            totals = analysis.activity.totals
            controls.period(
                "Period",
                "graph.period",
                totals.first.date(),
                totals.last.date(),
                "Only messages of these days make ties.",
            )
        if not len(analysis.graph.ties):
            return
        silent = space.opened.view
        with st.container(horizontal=True):
            views.download(
                "Graph for Gephi",
                lambda: "".join(gexf_text(silent)),
                "graph.gexf",
                "The kept ties, with role, class and subgroups.",
            )
            views.download(
                "All ties", lambda: csv_bytes(TABLES["ties"].make(silent)), "ties.csv", "Every tie, kept or not."
            )
    with right:
        controls.choice(
            "Find the threshold by",
            "graph.method",
            {"compare": "Two kinds of tie, or else a share", "paper": "The paper's loop"},
            "Where the strengths are of two kinds, the threshold parts them. Otherwise a stated share is kept.",
            resets="graph.threshold",
        )
        cut = analysis.graph.cut
        controls.slider(
            "Share of ties to keep",
            "graph.share",
            0.01,
            1.0,
            0.01,
            "It applies where the strengths are of one kind. Equal ties are kept or dropped together.",
            auto=cut.share,
            resets="graph.threshold",
            format="percent",
            disabled=cut.decided_by != "share",
        )
        controls.slider(
            "Clusters, K",
            "graph.K",
            1,
            10,
            1,
            "Each starts one Gaussian; one more is for the ties below the threshold.",
        )
        controls.slider(
            "Go-betweens, L", "graph.L", 0, 6, 1, "Through how many others two members may reach each other."
        )


def people() -> None:
    analysis = workspace.current().analysis
    standing = analysis.graph.standing(analysis.groups).reset_index(names="member_id")
    if standing.empty:
        text.notice("No tie is kept, so nobody is central. Lower the threshold.")
        return
    shared = {"member_id": "Member", "group": "Group", "ties": "Kept ties"}
    left, right = st.columns(2, gap="large")
    with left:
        text.heading("Central members", "By the summed strength of their kept ties.")
        views.table(
            standing.sort_values("strength", ascending=False, kind="stable"),
            "central",
            shared | {"strength": views.number("Strength", "%.4g")},
        )
    with right:
        text.heading("Bridges", "Those with many ties into other groups, and a large share of such ties.")
        bridges = standing[standing["bridging"] > 0].sort_values("bridging", ascending=False, kind="stable")
        if bridges.empty:
            text.notice("No kept tie leads from one group to another.")
        else:
            views.table(bridges, "bridges", shared | {"ties_outside": "To other groups"})


def beyond_chance() -> None:
    analysis = workspace.current().analysis
    ties = analysis.graph.ties
    if ties.expected is None:
        text.notice("Chance is worked out for ties from replies. Affiliation weights count no meetings.")
        return
    if not len(marked := ties.most_surprising):
        text.notice("No two members meet more often than their activity explains.")
        return
    text.quiet(
        f"{counted(len(marked), 'pair')} met in more threads than their activity at the time explains. The count "
        "does not tell friendship from a quarrel or a shared subject."
    )
    table = _pairs(marked).assign(threads=ties.strength[marked].astype(int), expected=ties.expected[marked])
    columns = {"member_id": "Member", "partner": "With", "threads": "Threads"}
    views.table(table, "beyond-chance", columns | {"expected": views.number("Expected by chance")})


def never_met() -> None:
    analysis = workspace.current().analysis
    graph = analysis.graph
    strangers = np.flatnonzero(graph.kept & ~graph.ties.among(analysis.lookups.reply_pairs(Period())))
    strangers = strangers[np.argsort(-graph.ties.strength[strangers], kind="stable")]
    text.quiet(
        f"{counted(len(strangers), 'pair')} with a kept tie write about the same subjects, and neither has ever "
        "answered the other. That shows like interests, and says little of whether they will meet."
    )
    table = _pairs(strangers).assign(strength=graph.ties.strength[strangers])
    columns = {"member_id": "Member", "partner": "With", "strength": views.number("Strength", "%.3g")}
    views.table(table, "never-met", columns)


def _pairs(chosen: IntArray) -> pd.DataFrame:
    """The ends go by their shown ids, since the order of the real ones would tell something under pseudonyms."""
    analysis = workspace.current().analysis
    ties = analysis.graph.ties
    ends = ties.member_ids.to_numpy()[np.array([ties.source[chosen], ties.target[chosen]])]
    is_swapped = analysis.directory.ids(ends[0]) > analysis.directory.ids(ends[1])
    one, other = np.where(is_swapped, ends[::-1], ends)
    return pd.DataFrame({"member_id": one, "partner": analysis.directory.labels(other)})


def subgroups() -> None:
    analysis = workspace.current().analysis
    graph = analysis.graph
    text.notes(
        [
            "Groups are circles whose members are tied more to each other than to the rest (Louvain).",
            "Clusters gather members around the centre that they reach most easily; 0 is none.",
            "Bands are the paper's subgroups: ranges of strength, from 1 for the weakest. A member can be in several.",
        ]
    )
    standing, bands = graph.standing(analysis.groups), graph.member_bands().rename(columns="Band {}".format)
    table = (
        standing.join(bands).sort_values(["group", "strength"], ascending=[True, False]).reset_index(names="member_id")
    )
    columns = {"member_id": "Member", "group": "Group", "cluster": "Cluster", "ties": "Kept ties"}
    views.table(table, "subgroups", columns | {band: band for band in bands})


def rounds() -> None:
    analysis = workspace.current().analysis
    graph = analysis.adaptive_graph
    if not (found := graph.loop.rounds):
        text.notice("There are no strengths to tell apart, so the loop had nothing to do.")
        return
    if graph.cut.decided_by != "paper":
        text.quiet(
            f"The loop would end at {found[-1].threshold:.4g}. To cut the graph there, choose it under “Find the "
            "threshold by”."
        )
    with st.container(horizontal=True, gap="medium"):
        number = st.segmented_control(
            "Round", range(1, len(found) + 1), default=1, required=True, help="The loop ends when a threshold repeats."
        )
        step = st.segmented_control(
            "Step", _STEPS, default=_STEPS[0], required=True, wrap=True, help="The four steps of one round."
        )
    round_ = found[number - 1]
    if step == _STEPS[0]:
        if number > 1:
            origin = "It came from the round before."
        elif graph.loop.beginning[1]:
            origin = "It is the highest at which all reach each other."
        elif analysis.settings.graph.first_threshold is not None:
            origin = "It was set by hand."
        else:
            origin = "No threshold lets all reach each other, so it starts at the upper fifth."
        centres = ", ".join(analysis.directory.labels(graph.ties.member_ids[round_.centres]))
        text.quiet(
            f"The round starts at {round_.start:.4g}. {origin} Members join the centre that they reach most easily: "
            f"{centres}."
        )
        layout = analysis.layout()
        scene = live.graph_scene(analysis, layout, live.Colouring.numbered(round_.clusters[layout.members], "Cluster"))
        scene["ties"]["kept"] = int((graph.ties.strength[layout.ties] >= round_.start).sum())
        moving.show("round", scene | {"cut": None, "ids": None})
    elif step == _STEPS[1]:
        text.quiet("One Gaussian starts from each cluster's inner ties, and one from the ties below the threshold.")
        views.chart(charts.round_mixture(graph.ties, round_, fitted=False), "round")
    elif step == _STEPS[2]:
        text.quiet(
            f"After {counted(round_.mixture.iterations, 'iteration')} of EM. The Gaussians whose means lie above the "
            "mean strength count as relations, and are green."
        )
        views.chart(charts.round_mixture(graph.ties, round_, fitted=True), "round")
    else:
        kept = (graph.ties.strength >= round_.threshold).sum()
        text.quiet(f"F is highest, {round_.score:.2f}, at {round_.threshold:.4g}, which keeps {counted(kept, 'tie')}.")
        views.chart(charts.threshold_scores(round_), "round")
