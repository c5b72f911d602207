from math import log

import pytest

from socroles_core.classes import changed_members, reason_for
from tests.builders import START, analysis_of, message

THREAD = [
    message("1", "ana", 0, thread_id="t", text="How do I prune this?", likes=4, dislikes=1),
    message("2", "ben", 1, thread_id="t", text="Cut above a bud.", likes=1, dislikes=0),
    message("3", "cy", 2, thread_id="t", text="You are an idiot.", likes=9, dislikes=0),
    message("4", "ana", 3, parent_id="3", text="That is not kind.", likes=0, dislikes=0),
]


def test_characteristics_and_usefulness_match_a_hand_calculation():
    analysis = analysis_of(
        THREAD, [{"member_id": "di", "likes_given": 10, "dislikes_given": 10}, {"member_id": "idle"}]
    )
    values = analysis.classes.measures.values
    # Response: ana has 4 - 1 likes and ben's reply, ben 1 like, cy nothing; 5 over 4 messages. 12 of 23 are friendly.
    assert values["creativeness"].to_dict() == pytest.approx(
        {"ana": 4 / 4 / 1.25, "ben": 1 / 3 / 1.25, "cy": 0, "di": 0}
    )
    assert values["activeness"].to_dict() == {"ana": 2, "ben": 1, "cy": 1, "di": 2}
    assert values["attractiveness"].to_dict() == {"ana": 2, "ben": 0, "cy": 1, "di": 0}
    assert values.loc["ana", "reactiveness"] == 1 / 7
    assert values.loc["cy", "loyalty"] == pytest.approx(5 * 12 / 23 / 6)
    cy = [log(2) / log(3), 0, log(2) / log(3), 1 / 6, 0.6 * 5 * 12 / 23 / 6]  # no thanks or likes given
    assert analysis.ranking.loc["cy", "usefulness"] == pytest.approx(sum(cy) / 5)
    calm = analysis.with_settings({"classes.usefulness.loyalty": 2})
    assert calm.ranking.loc["cy", "usefulness"] == pytest.approx((sum(cy) + cy[4]) / 6)
    assert analysis.ranking.index[analysis.ranking["in_core"]].tolist() == ["ana"]


def test_lifetime_votes_say_nothing_of_a_part_of_the_history():
    analysis = analysis_of([*THREAD, message("5", "ana", 99)], [{"member_id": "di", "likes_given": 10}])
    assert "di" in analysis.members.index
    assert "di" not in analysis.with_settings({"scope.end": START.date()}).members.index


def test_votes_alone_never_make_a_flamer():
    replies = [message(f"r{n}", "strict", n + 1, thread_id="t", text="Please add the details.") for n in range(30)]
    analysis = analysis_of(THREAD + replies, [{"member_id": "strict", "likes_given": 0, "dislikes_given": 400}])
    assert analysis.classes.measures.values.loc["strict", "loyalty"] < 0.2
    assert analysis.classes.named["strict"] == "No clear class"
    assert str(reason_for(analysis.classes, "strict")).startswith(
        "No clear class. The nearest is Moderator, but Loyalty is low (0.07: 400 of 430 votes and replies known to be"
    )


def test_exactly_the_planted_flamers_get_a_harsh_class(sample, simulation):
    planted = simulation.truth()["members"].query("is_flamer")["member_id"]
    assert set(sample.classes.label.index[sample.classes.label.isin(["Flamer", "Critic"])]) == set(planted)
    assert "attack on a person" in str(reason_for(sample.classes, planted.iloc[0]))
    public = sample.with_settings({"sharing.harsh_names": "nowhere"}).classes
    assert "attack" not in str(reason_for(public, planted.iloc[0]))


def test_every_reason_names_the_class_and_its_degree(sample):
    for member_id, name in sample.classes.named[::7].items():
        reason = reason_for(sample.classes, member_id)
        assert str(reason).startswith(name)
        assert reason.degree == sample.classes.degree[member_id] if reason.holds else reason.degree < 0.25


def test_an_edit_shows_who_changed_class(sample):
    edited = sample.with_settings({"classes.terms.reactiveness": [0.25, 0.45, 1, 1]}).classes
    changed = changed_members(sample.classes, edited)
    assert edited.sizes["Moderator"] == 0
    assert (changed["before"] == "Moderator").sum() == sample.classes.sizes["Moderator"] > 0
    assert changed_members(sample.classes, sample.classes).empty


def test_a_class_of_ones_own_can_ask_for_a_kind_of_activeness(sample):
    classes = sample.with_settings(
        {"classes.rules": [{"name": "Pollster", "when": {"polls": ["medium", "high"]}}]}
    ).classes
    assert ((classes.label == "Pollster") == (classes.measures.conduct["polls"] >= 2)).all()
    assert classes.uncovered()["members"].sum() == classes.sizes["No clear class"] < 400


def test_class_over_time_says_what_moved():
    questions = [message(f"q{day}", "ana", 24 * day, thread_id=f"q{day}", text="How?") for day in range(160)]
    early = [message("first", "ben", 1, thread_id="q0", text="Try this.")]
    late = [
        message(f"a{day}{n}", "ben", 24 * day + 1, thread_id=f"q{day}", text="Try this.")
        for day in range(140, 160)
        for n in "xy"
    ]
    history, days = analysis_of(questions + early + late).class_history("ben")
    assert days == 20
    assert history["class"].iloc[[0, -1]].tolist() == ["Reader", "Moderator"]
    assert "Activeness rose from 1.0 to 20.0 actions" in "".join(history["moved"])


@pytest.mark.parametrize(("insults", "replies", "is_harsh"), [(14, 24, True), (3, 4, False), (8, 99, False)])
def test_a_harsh_class_takes_frequent_insults_but_not_one_in_every_reply(insults, replies, is_harsh):
    posts = [message("q", "ana", 0, thread_id="t", text="How do I prune this?", likes=50)]
    for n in range(replies):
        words = "You are an idiot." if n < insults else "Cut above a bud."
        posts += [message(f"r{n}", "rex", n + 1, thread_id="t", text=words)]
        posts += [message(f"k{n}{k}", f"kind{k}", n + 1, thread_id="t", text="Cut above a bud.") for k in range(9)]
    classes = analysis_of(posts).classes
    assert (classes.named["rex"] == "Flamer") == is_harsh
    assert f"{insults} of their {replies} messages read as an attack" in str(reason_for(classes, "rex"))


def test_loyalty_with_nothing_to_judge_by_is_said_to_be_assumed():
    german = [message(f"g{n}", "udo", n + 5, thread_id="t", text="Das ist doch nicht die Frage.") for n in range(15)]
    english = [message(f"e{n}", "ben", n + 5, thread_id="t", text="Cut above a bud.") for n in range(15)]
    reason = str(reason_for(analysis_of(THREAD + german + english).classes, "udo"))
    assert "assumed" in reason
    assert "15 of 15 answer others" in reason


def test_a_changed_rule_does_not_keep_the_gloss_of_the_papers(sample):
    edited = sample.with_settings({"classes.rules": [{"name": "Reader", "when": {"activeness": ["high"]}}]})
    assert "writes little" in sample.classes.gloss("Reader")
    assert "writes little" not in edited.classes.gloss("Reader")


def _two_eras():
    early = [message(f"e{n}", "ab"[n % 2], 24 * n, thread_id=f"t{n // 2}", text="That is good.") for n in range(40)]
    late = [
        message(f"l{n}", "ac"[n % 2], 24 * (700 + n), thread_id=f"u{n // 2}", text="That is good.") for n in range(40)
    ]
    return analysis_of(early + late)


def test_the_long_silent_are_counted_apart_and_spoken_of_in_the_past():
    analysis = _two_eras()
    members = analysis.members
    assert members["is_active"].to_dict() == {"a": True, "b": False, "c": True}
    assert members.loc["b", ["first_seen", "last_seen"]].astype("datetime64[s]").dt.strftime("%m-%d").tolist() == [
        "01-02",
        "02-09",
    ]
    assert (members["helps"].tolist(), members["is_staff"].isna().all()) == ([0, 20, 20], True)
    assert analysis.classes.sizes_among(members["is_active"]).sum() == 2
    assert " is " not in reason_for(analysis.classes, "b").worded(is_past=True)


def test_a_characteristic_that_tells_nobody_apart_is_called_so():
    classes = _two_eras().classes
    assert classes.measures.uniform["loyalty"] == 0
    assert "reactiveness" not in classes.measures.uniform
    assert "Loyalty tells nobody apart here: all are near 1.00." in classes.notes


def test_classes_fitted_on_everyone_apply_to_a_few_without_being_fitted_anew(sample):
    classes = sample.classes
    busiest = classes.measures.conduct.nlargest(12, "messages")
    assert classes.applied_to(busiest).degrees.equals(classes.degrees.loc[busiest.index])


@pytest.mark.parametrize(("named", "is_known"), [(1, False), (12, True)])
def test_a_rare_name_in_the_text_makes_a_tie_but_no_measured_zero(named, is_known):
    days = [message(f"{who}{day}", who, 24 * day - 10) for day in range(20) for who in ("ana", "ben")]
    for row in days[-2 * named :: 2]:
        row["mentions"] = ["ben"]
    analysis = analysis_of([*days, *(message(f"once{n}", f"visitor{n}", 14) for n in range(8))])
    assert len(analysis.graph.table()) == 1
    assert analysis.members[["attractiveness", "reactiveness"]].notna().all(axis=None) == is_known
    assert analysis.cohorts.newcomers["answered"].notna().any() == is_known
    if not is_known:
        assert analysis.classes.named[["ana", "ben", "visitor0"]].tolist() == ["Activist", "Activist", "Reader"]
        assert analysis.classes.gloss("Activist").startswith("by Activeness alone")
        assert "Nobody can be classed as Moderator, Flamer or Critic." in analysis.classes.gaps[0]
        assert analysis.classes.gaps[0] in analysis.notes


def test_help_counts_for_thanks_even_where_few_messages_say_whom_they_answer():
    days = [message(f"{who}{day}", who, 24 * day - 10) for day in range(40) for who in ("ana", "ben")]
    for row in days[-6::2]:
        row["mentions"] = ["ben"]
    analysis = analysis_of(days)
    assert not analysis.activity.totals.knows_targets
    assert analysis.shortlist("thanks").entries["member_id"].tolist() == ["ana"]


def test_valued_help_is_creative_and_thanking_raises_loyalty_but_moves_no_class():
    def forum(reply, **marks):
        return [
            row
            for n in range(12)
            for row in (
                message(f"q{n}", "ana", 9 * n, thread_id=f"t{n}", title="How do I prune?", text="How do I prune this?"),
                message(f"a{n}", "ben", 9 * n + 1, thread_id=f"t{n}", text="Cut it above a bud.", **marks),
                message(f"r{n}", "ana", 9 * n + 2, thread_id=f"t{n}", text=reply),
                message(f"c{n}", "cy", 9 * n + 3, thread_id=f"t{n}", text="Thanks, I did not know that."),
            )
        ]

    plain, thankful = (analysis_of(forum(reply)).members for reply in ("I see, it is a bud.", "Thanks, that worked."))
    accepted = analysis_of(forum("I see, it is a bud.", is_accepted=True)).members
    assert min(own.at["ben", "creativeness"] for own in (thankful, accepted)) > plain.at["ben", "creativeness"]
    assert thankful.at["ana", "loyalty"] > plain.at["ana", "loyalty"] + 0.2
    raw = [analysis_of(forum(reply)).classes.measures.values.at["ana", "loyalty"] for reply in ("It is so.", "Thanks.")]
    assert raw[0] == raw[1]


def test_a_renamed_class_moves_nobody(sample):
    rules = [rule.changed(name="Lurker") if rule.name == "Reader" else rule for rule in sample.classes.rules]
    assert changed_members(sample.classes, sample.with_settings({"classes.rules": rules}).classes).empty
