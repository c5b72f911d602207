"""The package as users install it, run from outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.browser import drawn, serving
from tests.browser.steps import visit

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    subprocess.run([str(part) for part in command], check=True, cwd=cwd)


def test_streamlit_runs_the_app_directly_and_a_cold_link_gets_the_shell(page, tmp_path):
    with serving([sys.executable, "-m", "streamlit", "run", ROOT / "app.py"], tmp_path, "--server.port") as server:
        visit(page, server, "graph")
        assert drawn(page, "network")
        assert page.get_by_text("Pseudonyms").is_visible()


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Empty at first. The second way of installing finds the dependencies that the first one brought."""
    run(sys.executable, "-m", "venv", "venv", cwd=(folder := tmp_path_factory.mktemp("installed")))
    return folder / "venv"


@pytest.mark.skipif(not os.environ.get("SOCROLES_FULL_TESTS"), reason="installs every dependency anew")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_command_and_the_dashboard_run_once_installed(page, venv, tmp_path, source):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT, cwd=tmp_path)
    package = next((tmp_path / "dist").glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(venv / "bin" / "pip", "uninstall", "--quiet", "--yes", "socroles", cwd=tmp_path)
    run(venv / "bin" / "pip", "install", "--quiet", "--no-compile", package, cwd=tmp_path)
    socroles = venv / "bin" / "socroles"
    run(socroles, "simulate", "--members=40", "--out=forum", cwd=tmp_path)
    run(socroles, "analyze", "forum", "--out=results", cwd=tmp_path)
    assert "Behaviour classes" in (tmp_path / "results" / "report.html").read_text(encoding="utf-8")
    with serving([socroles, "--no-browser", "forum"], tmp_path) as server:
        visit(page, server, "roles")
        assert drawn(page, "role-map")
