"""Starting the dashboard: the sources are read here, where errors reach the terminal, and then handed to Streamlit."""

import ipaddress
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import webbrowser
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

import typer

from socroles_core.cli import options
from socroles_core.cli.options import Given
from socroles_core.cli.terminal import reporting
from socroles_core.common import Progress
from socroles_core.errors import InputError

LAUNCH_VARIABLE = "SOCROLES_LAUNCH"
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
FIRST_PORT = 8501


@dataclass(frozen=True)
class Launch:
    """What the command tells the dashboard."""

    sources: tuple[str, ...] = ()
    actors: str | None = None
    settings: str | None = None  # a file
    is_stored: bool = False  # the one source is the user's own saved community, where settings are to be kept
    is_shared: bool = False
    is_public: bool = False

    @classmethod
    def current(cls) -> "Launch":
        return cls(**json.loads(os.environ.get(LAUNCH_VARIABLE, "{}")))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def dashboard(
    sources: Annotated[list[Path] | None, typer.Argument(metavar="[SOURCE...]", help="By default, the sample.")] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default the first free one from 8501.")] = None,
    host: Annotated[str, typer.Option(help="Any address but loopback serves other people.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name that visitors reach it by, as behind a proxy.")
    ] = None,
    public: Annotated[
        bool, typer.Option("--public", help="Show SOURCE to all visitors, read-only and with no harsh labels.")
    ] = False,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
    settings: options.SettingsFile = None,
    changes: options.Changes = None,
    mapping: options.Mapping = None,
    actors: options.Actors = None,
    lexicon: options.Lexicon = None,
    pseudonyms: options.Pseudonyms = False,
) -> None:
    """Open the dashboard. This is what `socroles` does without a command."""
    is_shared = public or bool(allow_host) or not is_loopback(host)
    with tempfile.TemporaryDirectory(prefix="socroles-") as scratch:
        with reporting() as progress:
            if sources and is_shared and not public:
                raise InputError("Serving a community to other people takes --public, which shows it to every visitor.")
            port = _free_port(host, port)
            launch = _prepared(
                sources or [], actors, Given(settings, changes, mapping, lexicon, pseudonyms), Path(scratch), progress
            )
        names = [*LOOPBACK_NAMES, host, *(allow_host or ())] if allow_host or is_loopback(host) else ["*"]
        flags = [
            f"--server.address={host}",
            f"--server.port={port}",
            *(f"--server.allowedHosts={name}" for name in names),
        ]
        flags += [
            f"--server.corsAllowedOrigins={scheme}://{name}"
            for name in allow_host or ()
            for scheme in ("http", "https")
        ]
        # All temporary files go under one folder, which is removed however the server ends.
        environment = {
            **os.environ,
            "TMPDIR": scratch,
            LAUNCH_VARIABLE: json.dumps(asdict(launch) | {"is_shared": is_shared, "is_public": public}),
        }
        command = [sys.executable, "-P", "-m", "streamlit", "run", str(_app_file()), *flags]
        raise typer.Exit(_serve(command, environment, host, port, browser and not is_shared))


def _prepared(sources: list[Path], actors: Path | None, given: Given, scratch: Path, progress: Progress) -> Launch:
    if not sources and given == Given():
        return Launch()
    from socroles_core import api
    from socroles_core.community import Community
    from socroles_core.library import is_saved_community, save_community
    from socroles_core.settings import to_toml

    chosen = given.settings_for(*sources)
    (settings := scratch / "settings.toml").write_text(to_toml(chosen), encoding="utf-8")
    if not sources:
        return Launch(settings=str(settings))
    community = api.analyze(*sources, settings=chosen, actors=actors, progress=progress).community
    if len(sources) == 1 and is_saved_community(sources[0]) and given == Given():
        return Launch((str(sources[0].resolve()),), is_stored=True)
    if isinstance(community, Community):
        save_community(community, scratch / "opened.socroles")
        return Launch((str(scratch / "opened.socroles"),), settings=str(settings))
    return Launch(tuple(str(source.resolve()) for source in sources), str(actors and actors.resolve()), str(settings))


def _app_file() -> Path:
    """A wheel holds the app inside the package, and a checkout beside it."""
    package = Path(__file__).parents[1]
    return next(path for path in (package / "_app" / "app.py", package.parent / "app.py") if path.exists())


def _free_port(host: str, wanted: int | None) -> int:
    cause = ""
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 50):
        try:
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "the host is unknown"
        else:
            return port
    raise InputError(f"Cannot listen on {host}, port {wanted or FIRST_PORT}: {cause}. Choose another --host or --port.")


def _serve(command: list[str], environment: dict[str, str], host: str, port: int, opens_browser: bool) -> int:
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with subprocess.Popen(command, env=environment) as server:
        try:
            while server.poll() is None and not _answers(local, port):
                time.sleep(0.05)
            if server.poll() is None:
                print(f"socroles is at {address} (Ctrl+C stops it)", flush=True)
                if opens_browser:
                    webbrowser.open(address)
            return server.wait()
        except KeyboardInterrupt:
            server.terminate()
            return 0


def _answers(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True
