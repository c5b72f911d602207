import random

import pytest
from sklearn.metrics import adjusted_mutual_info_score

from socroles_core import analyze, compare
from socroles_core.export import TABLES
from socroles_core.settings import from_toml
from tests.builders import analysis_of, message
from tests.subjects.forums import CHINESE, JAPANESE, WORDS, by_thread, forum, names_of


@pytest.fixture(scope="module")
def club():
    return analysis_of(forum())


def test_planted_subjects_are_found_and_named_by_their_own_words_alone(club):
    assert len(club.subjects.names) == len(WORDS)
    for planted, words in WORDS.items():
        (name,) = names_of(club, planted)
        assert set(club.subjects.about.at[name, "words"][:8]) == set(words.split())
        assert set(name.replace(",", "").split()) <= set(words.split())


@pytest.mark.parametrize(("words", "between"), [(CHINESE, "的"), (CHINESE, ""), (JAPANESE, "の")])
def test_text_without_spaces_has_subjects(words, between):
    analysis = analysis_of(forum(words, 90, between=between))
    found = [names_of(analysis, planted) for planted in words]
    assert sum(map(len, found)) == len(set.union(*found)) <= 2 * len(words)
    for names, own in zip(found, words.values(), strict=True):
        assert all(any(word in name for word in own.split()) for name in names)


def test_the_order_of_rows_changes_nothing(club):
    shuffled = analysis_of(random.Random(1).sample(rows := forum(), len(rows)))
    for table in ("subjects", "threads", "repeats"):
        assert TABLES[table].make(shuffled).to_csv() == TABLES[table].make(club).to_csv()


def test_a_thread_on_two_subjects_belongs_to_both_and_one_on_none_has_none():
    mixed = message("x", "writer1", 5, thread_id="mixed", title="hive swarm honey", text="queen dough yeast crust oven")
    analysis = analysis_of([*forum(), mixed, message("y", "writer2", 6, thread_id="none", text="Happy new year!")])
    ids = analysis.directory.titles.of(analysis.threads)["thread_id"]
    own = analysis.subjects.degrees.rename(ids).loc[["mixed"]]
    assert {own["subject"].iloc[0]} == names_of(analysis, "bees")
    assert own["degree"].sum() > 0.7 and "none" not in by_thread(analysis)


def test_narrowing_keeps_the_subjects_and_shows_no_word_from_outside(club):
    rows = [row | {"section": "Open" if number > 90 else "Staff"} for number, row in enumerate(forum())]
    for row in rows[:90]:
        row["text"] += " layoffs" * row["thread_id"].startswith("bees")
    whole = analysis_of(rows)
    narrowed = whole.with_settings({"scope.sections": ["Open"]})
    assert "layoffs" in whole.subjects.about["words"].sum()
    assert "layoffs" not in narrowed.subjects.about["words"].sum()
    assert set(narrowed.subjects.about["keys"]) == set(whole.subjects.about["keys"])


@pytest.mark.parametrize(("tagged", "kind"), [(0.8, "tag"), (0.3, "text")])
def test_tags_are_the_default_only_where_most_threads_have_some(tagged, kind):
    rows = forum(threads=60)
    for number, row in enumerate(rows[: int(tagged * len(rows))]):
        row |= {"tags": [f"tag{number // 3 % 2}"], "section": f"Room {number // 3 % 3}"}
    assert analysis_of(rows).subjects.kind == kind


def test_stored_settings_that_say_title_mean_the_text():
    assert from_toml('[review]\nsubjects = "title"').review.subjects == "text"


def test_members_of_like_interests_are_tied_though_they_never_met():
    fans = [
        message(f"{name}{number}", name, number, thread_id=f"{name}{number}", title=WORDS[subject], text="")
        for name, subject in (("ana", "bees"), ("ben", "bees"), ("cy", "stars"))
        for number in range(3)
    ]
    analysis = analysis_of(forum() + fans, settings={"graph.affiliation": "subject"})
    assert analysis.graph.ties_of("ana")["member_id"].tolist() == ["ben"]
    assert {analysis.members.at["cy", "main_subject"]} == names_of(analysis, "stars")


def test_two_periods_are_compared_by_subject():
    bees, bread = ({name: WORDS[name]} for name in ("bees", "bread"))
    analysis = analysis_of(forum(bees, 60, hours=12) + forum(bread, 60, 62, hours=12) + forum(first=200, hours=12))
    rows = compare(analysis, periods=("2024-01", "2024-02")).differences.query("kind == 'subject' and beyond_chance")
    assert set(rows.loc[rows["difference"] < 0, "name"]) == names_of(analysis, "bees")
    assert set(rows.loc[rows["difference"] > 0, "name"]) == names_of(analysis, "bread")


@pytest.mark.parametrize(("site", "least"), [("beer.stackexchange.com.7z", 0.24), ("quantumcomputing.zip", 0.22)])
def test_subjects_agree_with_the_tags_that_members_gave(shared, site, least):
    analysis = analyze(shared / "data/stackexchange" / site, settings={"review.subjects": "text"})
    tags = analysis.threads["row"].map(analysis.community.database().frame("SELECT tags[1] FROM messages").iloc[:, 0])
    found = analysis.subjects.main.astype("str").reindex(tags.index)
    assert adjusted_mutual_info_score(tags.fillna(""), found.fillna("")) >= least
