import pytest

from benchmarks.chat import pair_scores
from socroles_core import analyze
from socroles_core.features.conversation.threads import Addressed
from tests.builders import analysis_of, message, tie_pairs


def pairs_in(*lines, members=()):
    """The pairs of whom one names the other."""
    chat = [message(str(number), author, number / 6, text=text) for number, (author, text) in enumerate(lines)]
    activity = analysis_of(chat, members).activity
    named = activity.frame(f"SELECT author, target FROM acts WHERE addressed = {Addressed.MENTION}")
    return {tuple(sorted(activity.member_ids[pair])) for pair in named.to_numpy()}


@pytest.mark.parametrize(
    ("text", "partner"),
    [
        ("ana: try again", "1"),
        ("Thanks, ANA!", "1"),
        ("Ana's way works🙂", "1"),
        ("спасибо, Борис", "2"),
        ("[cy]|away, ana has it", "3"),
        ("banana, ana_ and anagram", None),
        ("see https://example.org/ana", None),
        ("di has not spoken yet", None),
        ("eve is two people", None),
    ],
)
def test_a_message_answers_the_first_earlier_speaker_whom_it_names(text, partner):
    names = {"1": "Ana Reed", "2": "Борис", "3": "[cy]|away", "4": "Eve Ash", "5": "Eve Oak", "6": "di"}
    members = [{"member_id": member_id, "name": name} for member_id, name in names.items()]
    found = pairs_in(*[(author, "hello") for author in "12345"], ("9", text), ("6", "hello"), members=members)
    assert found == ({(partner, "9")} if partner else set())


def test_a_name_that_people_use_in_its_owners_absence_counts_only_as_an_address():
    before = [("ana", "my roses wilt")] * 20
    assert pairs_in(*before, ("roses", "hi"), ("ben", "mind the roses"), ("cy", "roses: hi")) == {("cy", "roses")}
    assert pairs_in(*before, ("ivy", "hi"), ("ben", "mind the ivy")) == {("ben", "ivy")}


def test_a_name_that_its_owner_uses_as_much_as_others_do_is_an_ordinary_word():
    assert not pairs_in(*[("will", "it will rain"), ("ana", "it will not")] * 10)


def test_a_name_counts_only_in_its_own_channel_and_never_in_a_thread():
    channels = [message("1", "ana", section="a"), message("2", "ben", 1, section="b", text="ana: hi")]
    thread = [message(f"t{n}", author, n, thread_id="t", text="di: hi") for n, author in enumerate(("cy", "di", "ed"))]
    assert tie_pairs(analysis_of(channels + thread)) == {("cy", "di"), ("cy", "ed")}


def test_a_plain_table_of_chat_gives_ties_by_name_and_by_mention(tmp_path):
    rows = ["author,time,text", "ana,2024-01-01,hi", "ben,2024-01-02,hi @ana", "cy,2024-01-03,well said Ben"]
    (tmp_path / "chat.csv").write_text("\n".join(rows))
    assert tie_pairs(analyze(tmp_path / "chat.csv")) == {("ana", "ben"), ("ben", "cy")}


@pytest.mark.parametrize("exact_times", [False, True])
def test_ties_in_irc_are_those_that_people_labelled(shared, exact_times):
    folder = shared / "data" / "irc"
    precision, _, f1 = pair_scores(folder / "ubuntu.zip", folder / "reply-links.zip", exact_times=exact_times)
    assert precision >= 0.85
    assert f1 >= 0.8
