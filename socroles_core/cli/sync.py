"""`socroles sync`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from socroles_core.cli.terminal import reporting
from socroles_core.common import counted

if TYPE_CHECKING:
    from socroles_core.connectors import Sync

INTERRUPTED = 130


def sync(
    url: Annotated[str, typer.Argument(metavar="URL", help="The forum's address, with its subfolder if it has one.")],
    out: Annotated[Path, typer.Option(metavar="NAME.socroles", help="The community to save, or to update.")],
    full: Annotated[bool, typer.Option("--full", help="Read everything again, to catch up on old edits.")] = False,
) -> None:
    """Fetch a Discourse forum, the newest first. Run it again to resume, or to bring it up to date.

    A forum that needs a login or blocks crawlers takes DISCOURSE_API_KEY and DISCOURSE_API_USERNAME in the environment.
    """
    from socroles_core import library
    from socroles_core.connectors import Key, NeedsKey, Stopped, Sync, SyncError
    from socroles_core.errors import SocrolesError

    out = library.with_suffix(out)
    with reporting() as progress:
        library.tidy(out)
        job = Sync(url, out, full)

        def announce() -> None:
            print(f"{job.status}. What has come is saved in {out}.", file=sys.stderr)

        try:
            with _stopping_on_signals(job):
                job.run(Key.from_environment(), progress, announce)
        except (KeyboardInterrupt, Stopped):
            print(f"Stopped. {_kept(job, out)}", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None
        except SocrolesError as error:
            hint = " Set DISCOURSE_API_KEY and DISCOURSE_API_USERNAME." if isinstance(error, NeedsKey) else ""
            raise SyncError(f"{error}{hint} {_kept(job, out) if job.community else ''}".strip()) from None
    if job.community:
        print(f"Synced {out}: {counted(job.community.size, 'message')}. {job.outcome}")
        for note in job.community.provenance.notes:
            print(f"- {note}")


@contextmanager
def _stopping_on_signals(job: "Sync") -> Iterator[None]:
    """Ctrl+C or a kill ends a request at once, but lets a save finish."""

    def stop(*_: object) -> None:
        if not job.is_saving:
            raise KeyboardInterrupt
        job.clock.stop.set()

    usual = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def _kept(job: "Sync", out: Path) -> str:
    if not job.community:
        return "Nothing had been fetched."
    size = counted(job.community.size, "message")
    return f"{job.outcome} {out} holds {size}; run the same command to go on from there."
