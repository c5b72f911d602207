import pytest

from benchmarks.roles import kept_when_shuffled
from socroles_core.export import TABLES
from tests.builders import analysis_of, message

OPENINGS = {
    "asker": ("How do I prune this?", "My rose will not flower. What should I do with it?"),
    "teller": ("My new shed", "Here is the shed that I have built this year. It is all made of oak."),
}


def forum(has_text=True):
    """Four kinds of member, of whom each two differ only in what their threads' openings do."""
    rows = []
    for number in range(120):
        kind, replier = (("asker", "answerer"), ("teller", "discusser"))[number % 2]
        title, text = OPENINGS[kind] if has_text else (None, None)
        reply = "It is a good plan to cut it back hard, and then to wait for the spring." if has_text else None
        who, hours, thread = number // 2 % 20, 30 * number, f"t{number}"
        rows.append(message(f"o{number}", f"{kind}{who}", hours, thread_id=thread, title=title, text=text))
        rows.append(message(f"r{number}", f"{replier}{who}", hours + 1, thread_id=thread, text=reply))
    return rows


def test_roles_tell_asking_from_telling_and_are_named_for_it():
    analysis = analysis_of(forum(), settings={"window": "month"})
    nouns = analysis.roles.main.astype("str").str.split().str[-1].groupby(lambda name: name.rstrip("0123456789"))
    expected = {"asker": "askers", "teller": "sharers", "answerer": "answerers", "discusser": "commenters"}
    assert nouns.agg(set).to_dict() == {kind: {noun} for kind, noun in expected.items()}
    examples = dict(zip(analysis.roles.names, analysis.role_examples()["text"], strict=True))
    assert examples[analysis.roles.main["teller0"]] == OPENINGS["teller"][1]
    assert analysis.with_settings({"sharing.pseudonyms": True}).role_examples().empty


@pytest.mark.parametrize(("has_text", "settings"), [(False, {}), (True, {"roles.distance": "paper"})])
def test_without_text_or_under_the_papers_distance_content_plays_no_part(has_text, settings):
    analysis = analysis_of(forum(has_text), settings={"window": "month", **settings})
    assert "content" not in analysis.roles.model.space.blocks
    assert analysis.roles.main["asker4"] == analysis.roles.main["teller4"]


def test_newcomers_are_followed_by_the_role_that_they_start_in():
    rows = [row for row in forum() if row["created_at"].month == 1]
    for month in (2, 3, 4):
        rows += [
            row
            | {"message_id": f"{month}{row['message_id']}", "thread_id": f"{month}{row['thread_id']}"}
            | {"created_at": row["created_at"].replace(month=month, day=9)}
            | {"author_id": row["author_id"] + ("+" if row["author_id"].startswith("answerer") else f"-{month}")}
            for row in forum()[:40]
        ]
    analysis = analysis_of(rows, settings={"window": "month", "roles.c": 4})
    outcomes = analysis.newcomer_outcomes.query("outcome == 'next'").set_index("role")
    assert outcomes.loc[analysis.roles.main["answerer1+"], ["newcomers", "share"]].round(1).tolist() == [10, 1]
    assert outcomes.loc[analysis.roles.main["asker1-2"], ["newcomers", "share"]].round(1).tolist() == [10, 0]


@pytest.mark.parametrize("source", ["discourse/urho3d.zip", "mbox/r-devel-2004.zip"])
def test_real_roles_rest_on_the_texts_and_still_come_back(real, source):
    analysis = real(source)
    assert kept_when_shuffled(analysis) <= 0.7
    assert analysis.role_stability["recovered"].mean() >= 0.8
    rows = TABLES["features"].make(analysis)
    (asking,) = (role for role, name in enumerate(analysis.roles.names) if "askers" in name)
    clear = rows[analysis.roles.memberships[:, asking] >= 0.75]
    assert (2 * clear["tells"] > clear["messages"]).mean() < 0.1
