import pyromark
import pytest
from lxml import html

from socroles_core.export import TABLES, faq_text, markdown
from tests.builders import analysis_of, message
from tests.subjects.forums import forum

ASKED = (
    "How do I reset my forgotten password token?",
    "Forgotten password: reset token expired?",
    "Password reset token, forgotten login?",
    "Can a forgotten password token be reset?",
)


def asking(number, title, author=None):
    return message(
        f"q{number}", author or f"asker{number}", 1100 + number, thread_id=f"q{number}", title=title, text=title
    )


@pytest.fixture(scope="module")
def club():
    answers = [
        message("a0", "writer1", 1150, thread_id="q0", text="No idea, sorry."),
        message("a1", "writer2", 1150, thread_id="q1", text="Ask for a <b>fresh</b> link, @all.", is_accepted=True),
    ]
    others = [asking(8, "Which password manager suits a parrot farm?"), asking(9, "A proposal for zebras?")]
    return analysis_of([*forum(threads=50), *(asking(*each) for each in enumerate(ASKED)), *answers, *others])


def test_a_repeated_question_is_grouped_with_its_best_answer(club):
    table = TABLES["repeats"].make(club).set_index("thread_id")
    group = table[table["question"] == table.at["q0", "question"]]
    assert group["is_best"].to_dict() == {"q0": False, "q1": True, "q2": False, "q3": False}
    assert "Ask for a <b>fresh</b> link" in html.fromstring(pyromark.html(faq_text(club))).text_content()
    assert "fresh" not in faq_text(club.for_report()) + faq_text(club.for_public())


def test_a_waiting_question_shows_an_answered_one_only_if_more_than_a_word_is_shared(club):
    ids = club.directory.titles.of(club.threads)["thread_id"]
    like = club.waiting.threads["like"].map(ids).rename(ids)
    assert like["q3"] in ("q0", "q1") and like[["q8", "q9"]].isna().all()
    reasons = club.waiting.suggestions.query("alike >= 0")
    assert set(reasons["thread"].map(ids)) == {"q2", "q3"}
    assert set(reasons["member_id"]) <= {"writer1", "writer2"}


def test_one_member_who_asks_again_and_again_makes_no_repeated_question():
    rows = [asking(number, title, "ana") for number, title in enumerate(ASKED)]
    analysis = analysis_of([*forum(threads=50), *rows, message("a", "ben", 1150, thread_id="q0", text="Try this.")])
    assert "q0" not in set(TABLES["repeats"].make(analysis)["thread_id"])


@pytest.mark.parametrize(
    "words",
    [
        "![x](http://a.example/b)",
        "<script>1</script>",
        "# Big",
        "- a",
        "1. a",
        "a *b* _c_ `d` ~~e~~",
        "&lt; a|b \\",
        "> a",
    ],
)
def test_members_text_stays_text_in_markdown(words):
    page = html.fromstring(pyromark.html(markdown.as_text(words), options=pyromark.Options.ENABLE_STRIKETHROUGH))
    assert (page.tag, len(page), page.text.replace("\u2060", "")) == ("p", 0, words)
