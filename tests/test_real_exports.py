"""What the methods must achieve with their defaults on real exports, which are read in place."""

from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from benchmarks.roles import seed_agreement
from benchmarks.ties import tie_foresight
from socroles_core import analyze
from socroles_core.advice import moderator_scores
from socroles_core.review.helps import by_thread, helps_of

BEER = "stackexchange/beer.stackexchange.com.7z"
URHO = "discourse/urho3d.zip"
STACK_EXCHANGE = [BEER, "stackexchange/quantumcomputing.zip", "stackexchange/french.meta.zip"]
FORUMS = [*STACK_EXCHANGE, URHO]

ADDED = {
    "rude": [
        "You are a complete moron.",
        "Nobody cares what you think, idiot.",
        "Shut up and learn to read.",
        "Oh, brilliant. Just brilliant.",
    ],
    "unlucky": [
        "Sorry, it fails with a fatal error and crashes again.",
        "This awful bug killed my process; the dump is garbage. Thanks!",
    ],
    "german": ["Danke, die Antwort war sehr hilfreich.", "Das war die Lösung, die ich gesucht habe."],
    "spanish": ["Muchas gracias, no tengo ninguna otra pregunta.", "Sin duda es la mejor respuesta, no hay error."],
}


def test_the_beer_forum_has_its_counted_size(real):
    totals = real(BEER).activity.totals
    assert (totals.messages, totals.threads, totals.active_members) == (6_815, 1_029, 1_352)
    assert real(BEER).members.loc["6111", "messages"] == 397


def test_urho3d_has_its_counted_answers_and_hidden_posts(real):
    counts = "count(*) AS posts, count_if(is_accepted) AS accepted, count_if(moderation = 'hidden') AS hidden"
    found = real(URHO).community.database().row(f"SELECT {counts} FROM messages")
    assert found == {"posts": 36_898, "accepted": 672, "hidden": 22}


@pytest.mark.parametrize("forum", FORUMS)
def test_roles_are_clear_and_do_not_depend_on_the_seed(real, forum):
    assert real(forum).roles.high_share >= 0.6
    assert seed_agreement(real(forum)) >= 0.9


@pytest.mark.parametrize("forum", STACK_EXCHANGE)
def test_kept_ties_meet_again_more_often_than_ties_at_large(real, forum):
    """The busiest pairs do so too, so this does not show that a tie's strength foretells more than activity."""
    kept, foresight, _ = tie_foresight(real(forum))
    assert 0.03 <= kept <= 0.5
    assert foresight >= 1.8


def test_les_miserables_gives_knuths_encounters(shared):
    folder = shared / "data" / "documents"
    ties = analyze(folder / "les-miserables.csv", actors=folder / "characters.csv").graph.table().query("kept")
    kept, listed = (
        {frozenset(pair) for pair in table[["source", "target"]].to_numpy()}
        for table in (ties, pd.read_csv(folder / "knuth-encounters.csv"))
    )
    assert 2 * len(kept & listed) / (len(kept) + len(listed)) >= 0.68


@pytest.mark.parametrize("forum", FORUMS)
def test_most_regulars_have_a_class_and_few_a_harsh_one(real, forum):
    members = real(forum).members
    assert members.loc[members["messages"] >= 10, "class"].isna().mean() <= 0.12
    assert members.loc[members["messages"] > 0, "class"].isin(["Flamer", "Critic"]).mean() <= 0.01


@pytest.mark.parametrize("forum", [BEER, URHO])
@pytest.mark.parametrize("draws_replies", [False, True])
def test_of_added_members_only_those_who_insult_get_a_harsh_class(real, tmp_path, forum, draws_replies):
    table = real(forum).community.messages[["message_id", "author_id", "created_at", "thread_id", "parent_id", "text"]]
    added = []
    for author, texts in ADDED.items():
        for number, parent in enumerate(table.dropna(subset="author_id").sample(24, random_state=0).itertuples()):
            own, time = f"{author}{number}", parent.created_at + timedelta(hours=1)
            added.append((own, author, time, parent.thread_id, parent.message_id, texts[number % len(texts)]))
            added += [
                (f"re-{own}-{n}", parent.author_id, time, parent.thread_id, own, "Why do you say that?")
                for n in range(2 * draws_replies)
            ]
    pd.concat([table, pd.DataFrame(added, columns=table.columns)]).to_csv(
        tmp_path / "forum.csv", index=False, date_format="%Y-%m-%d %H:%M:%S"
    )
    label = analyze(tmp_path / "forum.csv").classes.label
    assert label.index[label.isin(["Flamer", "Critic"])].tolist() == ["rude"]


def test_the_forecast_beats_the_better_baseline(real):
    backtests = [forecast.backtest for forum in FORUMS if (forecast := real(forum).forecast)]
    assert len(backtests) >= 3
    assert np.mean([found.auc - max(found.auc_by_count, found.auc_by_recency) for found in backtests]) >= 0.03


def test_the_moderator_score_finds_the_staff_at_least_as_well_as_message_count(real):
    activity = real(URHO).activity
    scores = moderator_scores(activity, activity.totals.first, by_thread(helps_of(activity)))
    is_staff = activity.members["is_staff"].to_numpy()[scores["member"]]
    by_score, by_count = (np.sort(scores[column].rank(ascending=False)[is_staff]) for column in ("score", "messages"))
    assert len(by_score) == 5
    assert (by_score <= by_count).all()
