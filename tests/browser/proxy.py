"""A real nginx on loopback, set up as docs/hosting.md says."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.browser import free_port, wait_for_port

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


@contextmanager
def nginx_before(server, folder):
    if not (program := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("SOCROLES_FULL_TESTS") else pytest.skip)("nginx is not installed")
    location = re.search(r"```nginx\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.DOTALL)[1]
    port = free_port()
    places = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}} http {{ access_log off; {places}"
        f"server {{ listen 127.0.0.1:{port}; {location.replace('http://127.0.0.1:8501', server.url)} }} }}"
    )
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_for_port(port, process)
            yield replace(server, url=f"http://127.0.0.1:{port}")
        finally:
            process.terminate()
