"""Real PostgreSQL and MariaDB servers, each on a socket in a folder of its own and on no port."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

SEARCHED = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))])
ACCOUNT = {"user": "nobody", "cwd": "/"} if os.name == "posix" and os.geteuid() == 0 else {}  # servers refuse root
_names = (f"forum{number}" for number in itertools.count())


def program(name):
    if not (path := shutil.which(name, path=SEARCHED)):
        (pytest.fail if os.environ.get("SOCROLES_FULL_TESTS") else pytest.skip)(f"{name} is not installed")
    return path


def run(name, *arguments, given=b"", **more):
    done = subprocess.run([program(name), *arguments], input=given, capture_output=True, **more)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


@contextmanager
def server_folder():
    with tempfile.TemporaryDirectory(prefix="database-") as folder:
        if ACCOUNT:
            shutil.chown(folder, ACCOUNT["user"])
        yield folder


@contextmanager
def serving(name, *arguments, answers):
    server = subprocess.Popen([program(name), *arguments], stderr=subprocess.DEVNULL, **ACCOUNT)
    try:
        for _ in range(600):
            assert server.poll() is None, f"{name} has stopped"
            if subprocess.run([program(answers[0]), *answers[1:]], capture_output=True).returncode == 0:
                break
            time.sleep(0.1)
        yield
    finally:
        server.send_signal(signal.SIGQUIT)  # nothing needs saving
        server.wait()


@pytest.fixture(scope="session")
def postgres():
    """Loads SQL into a new database, and gives a function that dumps it with any options."""
    with server_folder() as folder:
        client = ("--host", folder, "--username=test")

        def load(sql):
            run("createdb", *client, name := next(_names))
            run(
                "psql", *client, "--no-psqlrc", "--set=ON_ERROR_STOP=1", name, given=b"\\encoding UTF8\n" + sql.encode()
            )
            return lambda *options: run("pg_dump", *client, *options, name)

        data = f"--pgdata={folder}/data"
        run("initdb", data, "--username=test", "--encoding=UTF8", "--no-locale", "--no-sync", **ACCOUNT)
        options = ("-D", f"{folder}/data", "-k", folder, "-h", "", "-F")
        with serving("postgres", *options, answers=("pg_isready", *client, "--dbname=postgres")):
            yield load


@pytest.fixture(scope="session")
def mariadb():
    """As `postgres` does."""
    with server_folder() as folder:
        client = ("--no-defaults", f"--socket={folder}/socket")

        def load(sql):
            name = next(_names)
            opening = f"SET NAMES utf8mb4; CREATE DATABASE {name} CHARACTER SET utf8mb4; USE {name};\n"
            run("mariadb", *client, "--binary-mode", given=(opening + sql).encode())
            return lambda *options: run("mariadb-dump", *client, *options, name)

        options = (f"--datadir={folder}/data", "--innodb-log-file-size=8M", "--innodb-flush-method=nosync")
        run("mariadb-install-db", "--no-defaults", *options, "--skip-test-db", **ACCOUNT)
        options += ("--skip-networking", "--skip-grant-tables")
        with serving("mariadbd", *client, *options, answers=("mariadb-admin", *client, "ping")):
            yield load
