"""Progress and errors on the terminal. Everything but the result goes to standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.progress import BarColumn, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as ProgressBar

from socroles_core.common import Progress
from socroles_core.errors import SocrolesError
from socroles_core.shortages import worded_shortage

BAD_INPUT = 2


@contextmanager
def reporting() -> Iterator[Progress]:
    """Show progress while the block runs, and turn a fault in the input into a message and exit code 2."""
    console = Console(stderr=True)
    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    try:
        with ProgressBar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Starting", total=1.0)
            yield lambda doing, share: bar.update(task, description=doing, completed=min(share or 0, 0.999))
    except SocrolesError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None
    except (OSError, MemoryError) as error:
        print(worded_shortage(error), file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None
