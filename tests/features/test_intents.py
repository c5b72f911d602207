"""Asking, telling and thanking, and the conversations that chat is cut into."""

import pytest

from benchmarks import conversations
from socroles_core.export import TABLES
from socroles_core.features.sums.acts import ACTS
from tests.builders import analysis_of, message

ESSAY = "The beds were dug over in the autumn and have been mulched since. " * 12
OPENINGS = [
    ("Which rose for a north wall?", "It gets two hours of sun.", True),
    ("How to prune climbers", "Mine has reached the roof.", True),
    ("Hose", "The valve doesn't work since the frost.", True),
    ("Problem with the compost bin", ESSAY, True),
    ("Slugs", "hi all. does anyone know what keeps them off", True),
    ("Rosen", "Welche Rose passt an eine Nordwand?", True),
    ("バラ", "北向きの壁に合うバラはありますか？", True),
    ("Planner 2.0 is out", "It now draws the beds for you. See the ?help page, or planner.txt.", False),
    ("A proposal for the beds", f"{ESSAY} What do you think?", False),
    ("Rosen", "Ich habe heute die Rosen geschnitten und das ist gut.", None),
    ("Mawar", "Saya sudah memangkas semua mawar di kebun belakang rumah kemarin sore.", None),
]


def test_an_opening_asks_or_tells_and_in_another_language_only_a_question_mark_says_which():
    rows = [
        message(str(n), "ana", n, kind="thread", title=title, text=text) for n, (title, text, _) in enumerate(OPENINGS)
    ]
    found = TABLES["threads"].make(analysis_of(rows))["asks"]
    assert found.astype(object).where(found.notna(), None).tolist() == [asks for *_, asks in OPENINGS]


def test_what_tells_waits_apart_until_the_owner_corrects_it():
    texts = {"asks": "Which rose is best?", "tells": "Here is the new planner.", "unknown": "Das ist nicht gut."}
    analysis = analysis_of([message(own, "ana", kind="thread", text=text) for own, text in texts.items()])

    def waiting(view):
        return [
            set(view.directory.titles.of(part)["thread_id"]) for part in (view.waiting.threads, view.waiting.unasking)
        ]

    assert waiting(analysis) == [{"asks", "unknown"}, {"tells"}]
    corrections = [{"message_id": "tells", "asks": True}, {"message_id": "asks", "asks": False}]
    assert waiting(analysis.with_settings({"advice.corrections": corrections})) == [{"tells", "unknown"}, {"asks"}]


def test_a_message_asks_tells_answers_or_discusses_after_its_threads_opening():
    rows = []
    for thread, opening in (("q", "Which rose is best?"), ("s", "Here is the new planner.")):
        lines = [("ana", opening), ("ben", "Why is that?"), ("ana", "Just so.")][: 3 if thread == "q" else 2]
        rows += [message(f"{thread}{n}", who, n, thread_id=thread, text=text) for n, (who, text) in enumerate(lines)]
    table = analysis_of(rows).features.table()
    assert table[["asks", "tells", "answers", "discusses"]].to_numpy().tolist() == [[2, 1, 0, 0], [0, 0, 1, 1]]


@pytest.mark.parametrize(
    ("reply", "fields", "thanked"),
    [
        ("Thanks, I will try it.", {}, ["cy"]),
        ("That worked!", {}, ["cy"]),
        ("Thank you!", {"parent_id": "2"}, ["ben"]),
        ("Is there another way? Thanks.", {}, []),
        ("Thanks in advance.", {}, []),
        (f"{ESSAY} Thanks, Ana", {}, []),
        ("Das war nicht die Frage, thanks.", {}, []),
    ],
)
def test_thanks_go_to_whom_they_answer_and_a_signature_is_none(reply, fields, thanked):
    lines = [("ana", "Which rose?"), ("ben", "A climber."), ("cy", "A rambler.")]
    rows = [message(str(n), who, n, thread_id="t", text=text) for n, (who, text) in enumerate(lines, 1)]
    activity = analysis_of([*rows, message("4", "ana", 4, thread_id="t", text=reply, **fields)]).activity
    assert activity.member_ids[activity.frame("SELECT author FROM acts WHERE is_thanked")["author"]].tolist() == thanked


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Hi all, how do I keep slugs off the lettuce?", "Copper tape around the bed does it for me."),
        ("Wie halte ich die Schnecken von dem Salat fern?", "Ich nehme Kupferband, das hilft sehr."),
    ],
)
def test_in_a_slow_chat_the_next_message_answers_hours_later(question, answer):
    rows = []
    for day in range(12):
        rows += [
            message(f"q{day}", f"new{day}", 48 * day, text=question),
            message(f"a{day}", "ben", 48 * day + 3, text=answer),
        ]
    analysis = analysis_of([*rows, message("last", "dee", 600, text=question)], settings={"advice.span_days": 30})
    assert analysis.threads["hours_to_reply"].dropna().tolist() == [3] * 12
    assert len(analysis.waiting.threads) == 1
    assert analysis.shortlist("thanks").entries["member_id"].tolist() == ["ben"]
    assert len(analysis.lookups.what_followed(analysis.threads.index[0], 3)) == 3


@pytest.mark.parametrize(
    ("title", "text", "waits"),
    [
        ("Aphids on roses", "And is soap safe?", False),
        ("Aphids on roses (2)", "And is soap safe?", False),
        ("Soap", "P.S. Is soap safe?", False),
        ("Slugs on lettuce", "Is salt safe?", True),
    ],
)
def test_a_postscript_to_ones_own_answered_letter_is_not_waiting(title, text, waits):
    rows = [
        message("1", "ana", thread_id="1", kind="thread", title="Aphids on roses", text="What helps?"),
        message("2", "ana", 1, thread_id="2", kind="thread", title=title, text=text),
        message("3", "ben", 2, thread_id="1", kind="reply", text="Ladybirds."),
    ]
    assert len(analysis_of(rows).waiting.threads) == waits


def test_acts_has_the_declared_columns(sample):
    found = sample.activity.frame("SELECT column_name, column_type FROM (DESCRIBE acts)")
    assert dict(found.to_numpy()) == {name: column.type for name, column in ACTS.items()}


def test_conversations_agree_with_peoples_labels_on_channels_that_were_not_fitted(shared):
    slow, busy = conversations.slack(shared / "data"), conversations.irc(shared / "data")
    scores = conversations.held_out(slow, busy)
    assert scores.starts >= 0.75 and min(scores.truly_unanswered, scores.unanswered_shown) >= 0.5


def test_urho3d_s_support_threads_ask_and_its_showcases_tell(real):
    threads = TABLES["threads"].make(real("discourse/urho3d.zip"))
    asks, section = threads["asks"].fillna(False), threads["section"].str.split().str[-1]
    assert asks[section == "10"].mean() >= 0.85
    assert asks[section.isin(["6", "12", "13", "17"])].mean() <= 0.15
