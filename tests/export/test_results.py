import csv
import io
import json
import re

import networkx as nx
import pandas as pd
import pytest

from socroles_core import SocrolesError, View, write_results
from socroles_core.export import csv_bytes, report_html, results
from socroles_core.readers.documents import southern_women
from tests.builders import analysis_of, message

NASTY = ["=1+2", "@SUM(A1)", "</script><img src=x onerror=alert(1)>", 'O"Neil & \x07 --']


def page_of(report):
    """The report without the charting library, whose source holds many a short name by chance."""
    return re.sub(r"<head>.*?</head>", "", report, count=1, flags=re.DOTALL)


def nasty_forum():
    replies = [message(str(n), name, n, thread_id="t", text=name, section="=cmd") for n, name in enumerate(NASTY * 2)]
    return analysis_of(replies)


def test_the_files_have_their_promised_columns_and_agree_with_each_other(sample, tmp_path):
    write_results(sample, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == set(results.FILES) - {"survey.csv"}
    tables = {path.stem: pd.read_csv(path) for path in tmp_path.glob("*.csv")}
    promised = {
        "members": "member_id name messages activeness creativeness attractiveness reactiveness loyalty class "
        "class_degree usefulness",
        "memberships": "member_id window role membership level",
        "ties": "source target strength kept band",
        "advice": "list rank member_id score reason",
    }
    for name, columns in promised.items():
        assert tables[name].columns[: len(columns.split())].tolist() == columns.split()
    summary, ties = json.loads((tmp_path / "summary.json").read_text()), tables["ties"]
    assert (ties["kept"] == (ties["strength"] >= summary["graph"]["threshold"])).all()
    assert (len(ties), ties["kept"].sum()) == (summary["graph"]["ties"], summary["graph"]["kept"])
    assert tables["memberships"].groupby(["member_id", "window"])["membership"].sum().to_numpy() == pytest.approx(1)
    assert len(tables["memberships"]) == 5 * len(tables["features"])

    graph = nx.read_gexf(tmp_path / "graph.gexf")
    best = tables["members"].nsmallest(1, "rank").iloc[0]
    assert graph.number_of_edges() == summary["graph"]["kept"]
    assert {"label": best["name"], "role": best["role"], "class": best["class"]}.items() <= graph.nodes[
        best["member_id"]
    ].items()
    assert graph.nodes[best["member_id"]]["group"] >= 1


def test_members_text_is_never_a_formula_or_markup(tmp_path):
    write_results(nasty_forum(), tmp_path)
    cells = {
        cell
        for path in tmp_path.glob("*.csv")
        for row in csv.reader(path.open(newline="", encoding="utf-8"))
        for cell in row
    }
    assert {"'=1+2", "'@SUM(A1)", NASTY[3]} < cells
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert NASTY[2] in nx.read_gexf(tmp_path / "graph.gexf")
    assert "<img" not in page_of((tmp_path / "report.html").read_text(encoding="utf-8"))


def test_headers_are_guarded_too_and_numbers_are_left_alone():
    assert csv_bytes(pd.DataFrame({"=role": [-1.5], "id": [" -1"]})) == b"'=role,id\n-1.5,' -1\n"


def test_the_report_names_nobody_under_a_harsh_label_unless_asked(sample, simulation):
    flamers = simulation.truth()["members"].query("is_flamer")["name"]
    sample = sample.with_settings({"graph.threshold": 1})
    by_default, by_choice = (
        report_html(sample.with_settings({"sharing.harsh_names": way})) for way in ("private", "everywhere")
    )
    assert not any(name in by_default for name in flamers)
    assert "3 members, not named in this report" in by_default
    assert all(name in by_choice for name in flamers)


def test_with_pseudonyms_no_output_holds_a_real_name_id_or_section(sample, simulation, tmp_path):
    members = simulation.truth()["members"]
    review = {"shortlist": "rising", "member_id": "m9", "through": "2024-01-01T00:00:00"}
    personal = {
        "scope.merges": [["m11", "m12"]],
        "scope.left_out": ["m13"],
        "advice.reviewed": [review],
        "scope.sections": ["Fruit", "Wildlife"],
        "classes.rules": [{"name": f"Friends of {members['name'][5]}", "when": {"activeness": ["high"]}}],
    }
    personal["roles.names"] = sample.with_settings(personal).roles.renamed(
        {0: f"{members['name'][7]}'s lot", 1: "Sages"}
    )
    masked = sample.with_settings(
        personal | {"sharing": {"pseudonyms": True, "harsh_names": "everywhere", "title": "Secret club"}}
    )
    write_results(masked, tmp_path)
    secrets = {*members["name"], *members["member_id"], "Fruit", "Wildlife", "Secret"}
    for path in tmp_path.iterdir():
        words = set(
            re.findall(
                r"[\w/+]+",
                path.read_text(encoding="utf-8")
                if path.suffix != ".html"
                else page_of(path.read_text(encoding="utf-8")),
            )
        )
        assert not words & secrets, path.name
    shown = pd.read_csv(tmp_path / "members.csv")["member_id"]
    assert shown.is_monotonic_increasing
    assert set(pd.read_csv(tmp_path / "advice.csv")["member_id"]) < set(shown)
    assert (masked.roles.names[1], list(masked.classes.degrees)) == ("Sages", ["Own class 1"])
    assert masked.directory.messages([0]).empty
    assert not View(sample.community, masked.settings).directory.entries.equals(masked.directory.entries)


def test_a_failure_leaves_earlier_results_as_they_were(tmp_path, monkeypatch):
    write_results(nasty_forum(), tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(results, "report_html", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        write_results(analysis_of([message("1", "ana")]), tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_documents_give_the_graphs_files_and_leave_no_stale_ones(tmp_path):
    write_results(nasty_forum(), tmp_path)
    write_results(View(southern_women()), tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        "summary.json",
        "ties.csv",
        "graph.gexf",
        "methods.md",
        "report.html",
        "settings.toml",
    }


def test_an_exports_own_members_table_is_not_overwritten(tmp_path):
    (tmp_path / "members.csv").write_text("mine")
    with pytest.raises(SocrolesError, match="did not write"):
        write_results(nasty_forum(), tmp_path)


@pytest.mark.parametrize("authors", [["ana"], ["ana", None], ["ana", "ana"]])
def test_a_community_too_thin_for_the_methods_gets_notes_and_no_error(authors, tmp_path):
    write_results(analysis_of([message(str(n), author, 900 * n) for n, author in enumerate(authors)]), tmp_path)
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert (summary["community"]["messages"], summary["leaving"]) == (len(authors), None)
    assert any("graph is empty" in note for note in summary["notes"])


def test_a_community_of_bots_alone_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(SocrolesError, match="include_bots"):
        write_results(analysis_of([message("1", "bot")], [{"member_id": "bot", "is_bot": True}]), tmp_path)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("name", ["a;=1+1", 'a;"=1+1"', "a\t@SUM(1)", "a\n-1+1", "a; +1;=2"])
def test_no_cell_is_a_formula_whatever_the_spreadsheet_splits_on(name, separator):
    content = csv_bytes(pd.DataFrame({"id": ["x"], "name": [name]})).decode()
    cells = [cell for row in csv.reader(io.StringIO(content), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]
