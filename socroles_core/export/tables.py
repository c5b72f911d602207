"""The result tables, with ids and names as the directory gives them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from socroles_core.audience import Directory, Right, View
from socroles_core.audience.rights import ANYONE, RESULTS
from socroles_core.export import review, subjects

DECIMALS = 8


def members(analysis: View) -> pd.DataFrame:
    table = analysis.members.reset_index()
    table = table.round(dict.fromkeys(table.select_dtypes("float"), DECIMALS))
    return _shown(table, analysis.directory)


def features(analysis: View) -> pd.DataFrame:
    return _shown(analysis.features.table().round(DECIMALS), analysis.directory)


def memberships(analysis: View) -> pd.DataFrame:
    return _shown(analysis.roles.membership_table().round(DECIMALS), analysis.directory)


def roles(analysis: View) -> pd.DataFrame:
    return analysis.roles.table().join(analysis.role_stability, on="role").round(DECIMALS)


def ties(analysis: View) -> pd.DataFrame:
    table, directory = analysis.graph.table(), analysis.directory
    if not directory.is_masked:
        return table
    # Which end comes first would tell the order of the real ids.
    ends = np.sort([directory.ids(table["source"]), directory.ids(table["target"])], axis=0)
    return table.assign(source=ends[0], target=ends[1]).sort_values(["source", "target"])


def advice(analysis: View) -> pd.DataFrame:
    rows = [
        (name, rank, member_id, round(score, DECIMALS), reason)
        for name, found in analysis.shortlists.items()
        for rank, (member_id, score, reason) in enumerate(found.entries[["member_id", "score", "reason"]].to_numpy(), 1)
    ]
    table = pd.DataFrame(rows, columns=["list", "rank", "member_id", "score", "reason"])
    return table.assign(member_id=analysis.directory.ids(table["member_id"]))


def to_read(analysis: View) -> pd.DataFrame:
    table, directory = analysis.to_read.entries, analysis.directory
    return table[["message_id", "member_id", "score", "raised_by", "verdict"]].assign(
        message_id=pd.array(directory.message_ids(table["message_id"]), "str"),
        member_id=directory.ids(table["member_id"]),
        verdict=table["verdict"].map({True: "attack", False: "not an attack"}).astype("str"),
    )


class Table(NamedTuple):
    first_columns: str  # by which an earlier result is told from somebody's own file
    make: Callable[[View], pd.DataFrame]
    needs: Right = ANYONE  # other audiences get no such file
    pieces: Callable[[View], Iterator[pd.DataFrame]] | None = None  # of one that may be too large to make whole


TABLES = {
    "members": Table("member_id,name,messages,activeness", members),
    "features": Table("member_id,window", features),
    "memberships": Table("member_id,window,role,membership", memberships),
    "roles": Table("role,description,share", roles),
    "transitions": Table("from_window,to_window", lambda analysis: analysis.transitions.round(DECIMALS)),
    "patterns": Table("kind,sentence,pattern", lambda analysis: analysis.patterns.table.round(DECIMALS)),
    "ties": Table("source,target,strength,kept", ties),
    "to_read": Table("message_id,member_id,score,raised_by", to_read, RESULTS["to_read"]),
    "advice": Table("list,rank,member_id", advice),
    "next_steps": Table("from_role,to_role,share", lambda analysis: analysis.next_steps.round(DECIMALS)),
    "health": Table("period,is_complete,messages", review.health),
    "threads": Table(
        "thread_id,title,url,section,started_at,starter,by_newcomer", review.threads, pieces=review.thread_pieces
    ),
    "experts": Table("subject,member_id,helps,share", review.experts),
    "subjects": Table("subject,words,period", subjects.subjects),
    "repeats": Table("question,thread_id,is_best", subjects.repeats),
}


def _shown(table: pd.DataFrame, directory: Directory) -> pd.DataFrame:
    """Under pseudonyms the rows are sorted anew, since their order would tell that of the real ids."""
    if not directory.is_masked:
        return table
    return table.assign(member_id=directory.ids(table["member_id"])).sort_values("member_id", kind="stable")
