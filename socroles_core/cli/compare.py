"""socroles compare"""

from pathlib import Path
from typing import Annotated

import typer

from socroles_core.cli import options
from socroles_core.cli.options import Given
from socroles_core.cli.terminal import reporting
from socroles_core.errors import InputError


def compare(
    sources: Annotated[list[Path], typer.Argument(metavar="A [B]", help="Two sources, or one with --periods.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    periods: Annotated[
        tuple[str, str] | None, typer.Option(metavar="P Q", help="Two periods of one source, such as 2021 2022.")
    ] = None,
    settings: options.SettingsFile = None,
    changes: options.Changes = None,
    mapping: options.Mapping = None,
    lexicon: options.Lexicon = None,
    pseudonyms: options.Pseudonyms = False,
) -> None:
    """Put two communities, or two periods of one, under one set of roles, and say what differs by more than chance."""
    from socroles_core import api, library
    from socroles_core.export.comparison import FILES, write_comparison
    from socroles_core.export.folder import check_folder

    given = Given(settings, changes, mapping, lexicon, pseudonyms)
    with reporting() as progress:
        if len(sources) != (1 if periods else 2):
            raise InputError("Name two sources, or one and --periods.")
        library.tidy(*sources)
        check_folder(out, FILES, sources)
        sides = [api.analyze(source, settings=given.settings_for(source), progress=progress) for source in sources]
        comparison = api.compare(*sides, periods=periods)
        write_comparison(comparison, out)
    for line in (*comparison.sentences(), *comparison.notes):
        print(f"- {line}")
    print(f"The results are in {out}. Start with comparison.md.")
