import pytest

from socroles_core import analyze, library
from socroles_core.export import results_zip
from tests.builders import batch_of, community_of
from tests.pages.test_audiences import as_text
from tests.subjects.forums import KITES, WORDS, by_thread, forum, names_of


@pytest.fixture
def place(tmp_path):
    library.save_community(community_of(forum()), place := tmp_path / "club.socroles")
    return place


def update(place, *rows, **options):
    library.update_community(place, batch_of(*rows, **options), lambda settings: settings)
    return analyze(place)


def edit(place, planted, **changes):
    analysis = analyze(place)
    keys = analysis.subjects.about.at[min(names_of(analysis, planted)), "keys"]
    edits = analysis.settings.subjects.with_edit(keys, **changes)
    library.change_settings(place, lambda settings: settings.changed({"subjects.edits": edits}))
    return keys[0]


def test_subjects_hold_still_through_updates_and_a_new_one_is_added(place):
    before = by_thread(analyze(place))
    more = update(place, forum(threads=40, first=160, seed=1))
    assert set(more.subjects.names) == set(before.values())
    later = update(place, forum(WORDS | KITES, 50, first=200, seed=2))
    (new,) = set(later.subjects.names) - set(before.values())
    assert names_of(later, "kites") == {new}
    last = update(place, forum(WORDS | KITES, 200, first=250, seed=3))
    assert by_thread(last).items() >= before.items() and set(last.subjects.names) == set(later.subjects.names)


def test_edits_outlast_an_update_and_another_count(place):
    edit(place, "bread", into=edit(place, "bees", name="At home"))
    edit(place, "stars", hidden=True)
    after = update(place, forum(threads=40, first=160, seed=1))
    for analysis in (after, after.with_settings({"review.subject_count": 5})):
        assert names_of(analysis, "bees") == names_of(analysis, "bread") == {"At home"}
        assert len(analysis.subjects.names) == 2 and not names_of(analysis, "stars")


def test_a_retracted_text_leaves_no_word_behind(tmp_path):
    rows = forum()
    marked = [row for row in rows if row["thread_id"].startswith("bees")][::5]
    for row in marked:
        row["text"] += " wordmark wordmark"
    library.save_community(community_of(rows), place := tmp_path / "club.socroles")
    library.keep_subjects(place)
    assert b"wordmark" in (place / "subjects.json").read_bytes()
    gone = [{"message_id": row["message_id"]} for row in marked]
    after = update(place, forum(threads=1, first=160), retractions=gone)
    assert b"wordmark" not in (place / "subjects.json").read_bytes()
    assert len(after.subjects.names) == len(WORDS)


@pytest.mark.slow
def test_pseudonyms_and_the_public_view_show_no_word_or_name_of_a_subject(place):
    edit(place, "bees", name="Ownname")
    owner = analyze(place)
    assert all(word in as_text(results_zip(owner)) for word in ("Ownname", "eyepiece"))
    for view in (owner.with_settings({"sharing.pseudonyms": True}), owner.for_public()):
        shown = as_text(results_zip(view))
        assert "Subject 1" in shown and not any(word in shown for word in ("Ownname", "eyepiece", "varroa"))
