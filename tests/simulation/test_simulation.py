import pytest

from socroles_core import SocrolesError, read, simulate
from socroles_core.community import SIGNALS


def test_the_sample_gives_every_signal_of_the_papers_and_a_long_tail(sample):
    assert set(SIGNALS) - sample.community.signals == {"votes_given", "accepted", "flags"}
    messages = sample.members["messages"]
    assert messages.sum() == 16_000
    assert messages.nlargest(40).sum() > 8_000
    assert "simulated" in sample.notes[0]


@pytest.mark.parametrize(("members", "messages"), [(2, 2), (30, 5_000), (500, 500)])
def test_any_size_gives_exactly_those_messages_with_replies_after_their_parents(members, messages):
    table = simulate(members, messages, seed=1).community().messages.set_index("message_id")
    replies = table[table["parent_id"].notna()]
    assert len(table) == messages
    assert (table.loc[replies["parent_id"], "created_at"].to_numpy() <= replies["created_at"].to_numpy()).all()


def test_the_written_folder_opens_as_the_same_simulated_community(tmp_path):
    simulate(50, 800, seed=3).write(tmp_path)
    opened = read(tmp_path)
    assert opened.provenance.simulated
    assert opened.digest == simulate(50, 800, seed=3).community().digest != simulate(50, 800, seed=4).community().digest


def test_real_tables_are_not_overwritten(tmp_path):
    (tmp_path / "messages.csv").write_text("real")
    with pytest.raises(SocrolesError, match="not simulated"):
        simulate(5, 10).write(tmp_path)


def test_the_review_discovers_the_samples_story(sample, simulation):
    members = simulation.truth()["members"]
    parts, findings = (
        members.set_index("part")["member_id"],
        {finding.topic: finding for finding in sample.review.findings},
    )
    assert findings["departure"].member_ids == (parts["leaves"],)
    assert findings["rise"].member_ids == (parts["rises"],)
    assert [change.now < change.before for change in findings["answers"].changes if change.figure == "answered"] == [
        True
    ]
    assert "trouble" not in findings  # one quarrel is no trend, however many attacks it holds
    assert sample.heat.nlargest(1, "heat")["attacks"].iloc[0] > 10
