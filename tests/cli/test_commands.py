import json
import random
import shutil
import socket
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from socroles_core.cli import app
from socroles_core.library import saved_settings


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forum")
    assert run("simulate", "--members=120", "--messages=3000", "--seed=2", "--out", folder).exit_code == 0
    assert run("analyze", folder, "--out", folder / "results", "--set", "roles.c=4").exit_code == 0
    return folder


def test_shuffled_rows_give_the_same_bytes(forum, tmp_path):
    (shuffled := tmp_path / "another name").mkdir()
    for path in [*forum.glob("*.csv"), forum / "simulated.json"]:
        header, *rows = path.read_text().splitlines(keepends=True)
        if path.suffix == ".csv":
            random.Random(0).shuffle(rows)
        (shuffled / path.name).write_text(header + "".join(rows))
    run("analyze", shuffled, "--out", tmp_path / "results", "--set", "roles.c=4")
    assert contents(tmp_path / "results") == contents(forum / "results")


def test_the_written_settings_give_the_same_bytes_again_and_notice_other_input(forum, tmp_path):
    again = run("analyze", forum, "--out", tmp_path, "--settings", forum / "results" / "settings.toml")
    assert contents(tmp_path) == contents(forum / "results")
    assert not again.stderr
    other = run("analyze", forum / "messages.csv", "--out", tmp_path, "--settings", tmp_path / "settings.toml")
    assert "written for other input" in other.stderr


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", [], "empty"),
        (b'author,created_at,text\nana,2024-01-01,"cut o', [], "quot"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), [], "bad.csv"),
        (b"author,created_at\nana,2024-01-01\n", ["--set", "roles.m=1"], "m must be above 1"),
        (b"author,created_at\nana,2024-01-01\n", ["--set", "scope.start=2030-01-01"], "No message lies within"),
        (b"author,created_at\nana,2024-01-01\n", ["--settings", "absent.toml"], "absent.toml"),
    ],
)
def test_bad_input_exits_with_2_names_the_cause_and_leaves_earlier_output(forum, tmp_path, content, options, cause):
    (tmp_path / "bad.csv").write_bytes(content)
    before = contents(forum / "results")
    refusal = run("analyze", tmp_path / "bad.csv", "--out", forum / "results", *options)
    assert refusal.exit_code == 2
    assert cause in refusal.stderr
    assert contents(forum / "results") == before


def test_a_newer_export_updates_a_saved_community_which_keeps_its_settings(tmp_path):
    (tmp_path / "old.csv").write_text("Wer da,time\nana,2024-01-01 10:00\nana2,2024-01-02 10:00\n")
    (tmp_path / "new.csv").write_text("author,time\nana2,2024-01-02 10:00\nben,2024-02-01 10:00\n")
    saved = tmp_path / "club.socroles"
    run(
        "import",
        tmp_path / "old.csv",
        "--out",
        tmp_path / "club",
        "--map",
        "author=Wer da",
        "--set",
        'scope.merges=[["ana", "ana2"]]',
    )
    (tmp_path / "seed.toml").write_text("seed = 3")
    assert "Updated" in run("import", tmp_path / "new.csv", "--out", saved, "--settings", tmp_path / "seed.toml").stdout
    assert run("analyze", saved, "--out", saved).exit_code == 2
    run("analyze", saved, "--out", tmp_path / "results")
    counts = json.loads((tmp_path / "results" / "summary.json").read_text())["community"]
    assert (counts["messages"], counts["active_members"]) == (3, 2)
    assert saved_settings(saved).map == {"author": "Wer da"}


def test_a_lexicon_of_ones_own_is_used_and_recorded(tmp_path):
    (tmp_path / "forum.csv").write_text("author,time,text\nana,2024-01-01,Das ist wirklich prima\n")
    (tmp_path / "words.txt").write_text("prima\t2.5\nmies\t-2\n")
    run("analyze", tmp_path / "forum.csv", "--out", tmp_path / "out", "--lexicon", tmp_path / "words.txt")
    assert ",2.5,0.0" in (tmp_path / "out" / "features.csv").read_text()
    assert "prima = 2.5" in (tmp_path / "out" / "settings.toml").read_text()


def test_a_community_is_not_served_to_others_without_public(forum):
    refusal = run("dashboard", forum, "--allow-host", "localhost")
    assert (refusal.exit_code, "--public" in refusal.stderr) == (2, True)


def test_a_port_in_use_is_refused_plainly():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = run("dashboard", "--port", taken.getsockname()[1])
    assert (refusal.exit_code, "Cannot listen" in refusal.stderr) == (2, True)


def club(folder, name, authors, day):
    rows = [f"{author},2024-01-{day:02} 10:0{minute}" for minute, author in enumerate(authors)]
    (folder / name).write_text("\n".join(["author,time", *rows]))
    return folder / name


def test_another_community_is_refused_without_force(tmp_path):
    run("import", club(tmp_path, "ours.csv", "abc", 1), "--out", saved := tmp_path / "club.socroles")
    refusal = run("import", theirs := club(tmp_path, "theirs.csv", "xyz", 2), "--out", saved)
    assert (refusal.exit_code, "--force" in refusal.stderr) == (2, True)
    assert (
        "6 messages. 3 messages added, 0 changed and 0 removed"
        in run("import", theirs, "--out", saved, "--force").stdout
    )


@pytest.mark.parametrize("name", ["settings.toml", "members.csv", "report.html"])
def test_results_replace_no_file_of_somebody_elses_even_among_earlier_results(forum, tmp_path, name):
    shutil.copytree(forum / "results", tmp_path / "out")
    (tmp_path / "out" / name).write_text("member_id,name\n" if name.endswith("csv") else "seed = 1\n")
    before = contents(tmp_path / "out")
    refusal = run("analyze", forum, "--out", tmp_path / "out")
    assert (refusal.exit_code, name in refusal.stderr, contents(tmp_path / "out")) == (2, True, before)


def test_results_never_replace_a_source(forum):
    refusal = run("analyze", forum / "messages.csv", forum / "results" / "members.csv", "--out", forum / "results")
    assert (refusal.exit_code, "among the sources" in refusal.stderr) == (2, True)


def test_a_missing_source_gets_one_line(tmp_path):
    command = [sys.executable, "-m", "socroles_core", "analyze", tmp_path / "nosuch.zip", "--out", tmp_path / "r"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (2, 1)


def test_a_stored_section_that_is_gone_is_set_aside_but_one_given_now_is_an_error(tmp_path):
    (tmp_path / "posts.csv").write_text("author,created_at,section\nana,2024-01-01,Roses\nben,2024-01-02,Roses\n")
    saved, out = tmp_path / "club.socroles", tmp_path / "results"
    run("import", tmp_path / "posts.csv", "--out", saved, "--set", 'scope.sections=["Leeks"]')
    assert "scope.sections: this setting no longer applies" in run("analyze", saved, "--out", out).stdout
    assert run("analyze", saved, "--out", out, "--set", 'scope.sections=["Beans"]').exit_code == 2
    run("import", saved, "--out", saved, "--set", "scope.sections=[]")
    assert "no longer applies" not in run("analyze", saved, "--out", out).stdout
