"""The `socroles` command."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

import typer

from socroles_core import scratch
from socroles_core.blas import one_blas_thread
from socroles_core.cli import commands
from socroles_core.cli.compare import compare
from socroles_core.cli.dashboard import dashboard
from socroles_core.cli.sync import sync
from socroles_core.common import VERSION

app = typer.Typer(
    help="Roles, ties and behaviour classes of an online community. `socroles [SOURCE...]` opens the dashboard.",
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, and so members' messages
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "dashboard": dashboard,
    "analyze": commands.analyze,
    "import": commands.import_,
    "compare": compare,
    "sync": sync,
    "simulate": commands.simulate,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)


def main() -> None:
    gc.set_threshold(200_000)  # the libraries make millions of lasting objects, which need no sweeping
    atexit.register(gc.freeze)  # nor at the end, where it would take a tenth of a small forum's time
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for scipy's; numpy has loaded its own already
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")  # which tells that it cleared up after a signal
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _end)
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(f"socroles {VERSION}")
        return
    with one_blas_thread():
        app(with_command(arguments), prog_name="socroles")


def _end(number: int, _: object) -> None:
    """Take members' text off the disk, and then end as the signal would have. A save is whole at every moment."""
    scratch.remove_all()
    if sys.stderr.isatty():
        with suppress(OSError):
            os.write(2, b"\x1b[?25h")  # the progress bar hides the cursor
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def with_command(arguments: list[str]) -> list[str]:
    """Without a command, the arguments are the dashboard's."""
    return arguments if arguments and arguments[0] in (*_COMMANDS, "-h", "--help") else ["dashboard", *arguments]
