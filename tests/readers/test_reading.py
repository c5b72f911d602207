import json
import shutil

import pytest

from socroles_core.library import save_community
from socroles_core.readers import collect_files, read, sort_files, source_files
from tests.conftest import INPUTS
from tests.readers.exports import PLATFORMS, encoded, lines, opened, reddit, reddit_comment, rows, slack, written

POSTS = "author,date,text\nana,2024-01-01,hello\n"


def backwards(content):
    """The same file with its messages in the opposite order."""
    if isinstance(content, dict):
        return {key: backwards(value) if not isinstance(value, str) else value for key, value in content.items()}
    if isinstance(content, list):
        return content[::-1]
    if not isinstance(content, str):
        return content
    if content.startswith("From "):
        return "".join(f"From someone{each}" for each in content.split("From someone")[:0:-1])
    found = content.splitlines()
    start, end = (2, len(found) - 1) if content.startswith("<") else (int(not content.startswith("{")), len(found))
    return "\n".join(found[:start] + found[start:end][::-1] + found[end:])


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_order_of_rows_does_not_count(tmp_path, platform):
    reordered = {name: backwards(content) for name, content in platform().items()}
    assert opened(tmp_path, reordered).digest == opened(tmp_path, platform()).digest


@pytest.mark.parametrize("platform", PLATFORMS)
def test_files_saved_again_on_windows_give_the_same(tmp_path, platform):
    saved = {
        name: encoded(content).decode().replace("\n", "\r\n").encode("utf-16") for name, content in platform().items()
    }
    assert opened(tmp_path, saved).digest == opened(tmp_path, platform()).digest


@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_address_number_or_token_reaches_the_tables(tmp_path, platform):
    community = opened(tmp_path, platform(), private_messages=True)
    everything = repr([rows(community), rows(community, "members"), community.provenance])
    assert [secret for secret in ("@example", "at example", "4567'", "xoxe", "secret") if secret in everything] == []


def test_side_files_are_passed_over_and_told(tmp_path):
    files = slack() | {"README.md": "# Export", "access.csv": POSTS}
    community = opened(tmp_path, files)
    assert community.digest == opened(tmp_path, slack()).digest
    assert any("4 files" in note.text and "access.csv" in note.text for note in community.provenance.notes)


def test_only_files_outside_an_export_are_tables(tmp_path):
    with source_files(written(tmp_path / "slack", slack()), written(tmp_path, {"a.csv": POSTS}) / "a.csv") as files:
        assert [str(file.path) for file in sort_files(files).tables] == ["a.csv"]


def test_a_simulation_is_marked_and_its_truth_stays_unread(tmp_path):
    files = {"messages.csv": POSTS, "truth/messages.csv": POSTS.replace("ana", "ben"), "simulated.json": {"seed": 1}}
    community = opened(tmp_path, files)
    assert (list(community.members.name), community.provenance.simulated) == (["ana"], True)


def test_a_community_is_named_after_its_source(tmp_path):
    assert read(written(tmp_path, {"my.forum.CSV": POSTS}) / "my.forum.CSV").name == "my.forum"
    assert read(written(tmp_path / "Team v1.2", slack())).name == "Team v1.2"


def test_a_saved_community_opens_as_it_is_also_from_an_archive(tmp_path):
    community = opened(tmp_path, slack())
    save_community(community, tmp_path / "team.socroles")
    packed = shutil.make_archive(tmp_path / "copy", "zip", tmp_path, "team.socroles")
    for again in (read(tmp_path / "team.socroles"), read(packed)):
        assert (again.digest, again.provenance) == (community.digest, community.provenance)


def test_a_newer_export_updates_a_saved_community(tmp_path):
    earlier = opened(tmp_path, reddit())
    save_community(earlier, tmp_path / "old.socroles")
    newer = written(tmp_path / "new", {"RC": lines(reddit_comment("a", "ben", score=9), reddit_comment("z", "zed"))})
    with source_files(newer) as files:
        uploaded = collect_files(sort_files(files), "export").community([earlier])
    for updated in (read(newer, tmp_path / "old.socroles"), uploaded):
        assert (updated.name, len(rows(updated)), rows(updated)["t1_a"]["likes"]) == ("export", 5, 9)


def test_progress_is_told(tmp_path):
    told = []
    read(written(tmp_path, slack()), progress=lambda task, share: told.append((task, share)))
    assert any(task == "Reading Slack messages" and 0 < share <= 1 for task, share in told)


def counts(community):
    return community.database().row(
        """SELECT count(*) AS messages, count(DISTINCT thread_id) AS threads,
                  count(DISTINCT author_id) FILTER (WHERE is_bot IS NOT TRUE) AS active_members,
                  strftime(min(created_at), '%Y-%m-%d') AS first
           FROM messages LEFT JOIN members ON author_id = member_id"""
    )


@pytest.mark.parametrize(
    ("path", "messages", "threads", "active_members"),
    [
        ("stackexchange/beer.stackexchange.com.7z", 6815, 1029, 1352),
        ("stackexchange/quantumcomputing.zip", 5085, 612, 402),
        ("stackexchange/french.meta.zip", 2066, 274, 195),
        ("discourse/urho3d.zip", 36898, 5046, 998),
        ("reddit/2006", 27398, None, 3214),
        ("reddit/RC_2005-12.zst", 1075, None, 393),
        ("mbox/r-devel-2004.zip", 3345, None, None),
        ("slack/houstondatavis.zip", 1031, None, None),
        ("slack/with-threads.zip", 14, None, None),
        ("discord/aave.csv", 3844, None, 829),  # 830 names, one of them "Deleted User"
        ("discord/curve-spreadsheet-damaged.csv", 8862, None, 640),
        ("discord/example-guild", 42, None, None),
        ("telegram", 9, None, None),
        ("convokit/cornell.zip", 1519, 50, 535),  # and AutoModerator
    ],
)
def test_real_exports_give_their_counts(shared, path, messages, threads, active_members):
    expected = {"messages": messages, "threads": threads, "active_members": active_members}
    assert {name: count for name, count in expected.items() if count}.items() <= counts(
        read(shared / "data" / path)
    ).items()


@pytest.mark.parametrize("case", ["stackexchange-drift", "slack-odd", "odd-dates.mbox"])
def test_hard_cases_give_their_counts(case):
    expected = json.loads((INPUTS / "hard" / "expected.json").read_bytes())[case]
    del expected["why"], expected["ties"]
    assert expected.items() <= counts(read(INPUTS / "hard" / case)).items()
