"""The options that the commands share, and the settings that they add up to."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from socroles_core.errors import SettingsError
from socroles_core.settings import Settings, assignments, load_settings

Sources = Annotated[
    list[Path], typer.Argument(metavar="SOURCE...", help="Files, folders, archives or saved communities.")
]
SettingsFile = Annotated[Path | None, typer.Option("--settings", metavar="FILE.toml", help="Settings to start from.")]
Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="One setting, such as roles.c=4.")
]
Mapping = Annotated[
    list[str] | None, typer.Option("--map", metavar="FIELD=COLUMN", help="A table's column, such as author=User.")
]
Actors = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Actors and their aliases; SOURCE is then a collection of texts.")
]
Lexicon = Annotated[Path | None, typer.Option(metavar="FILE", help="Words and weights of your own, for tone.")]
Features = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Columns of your own for the roles, by member or by member and window."),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="tcp://HOST:PORT", help="A Dask scheduler, whose workers read and score the text.")
]
Pseudonyms = Annotated[bool, typer.Option("--pseudonyms", help="Replace names and ids, and hide message text.")]


@dataclass(frozen=True)
class Given:
    """What was said on the command line about settings."""

    file: Path | None = None
    changes: list[str] | None = None
    mapping: list[str] | None = None
    lexicon: Path | None = None
    pseudonyms: bool = False

    @property
    def starts_model(self) -> bool:
        """Only naming it here does: settings that come from a file or a saved community may be anybody's."""
        return bool(assignments(self.changes or ()).get("tone.model"))

    def settings_for(self, *sources: Path) -> Settings:
        """A saved community's settings or the defaults, then the file's, and then the single changes."""
        from socroles_core.library import is_saved_community, settings_of

        if self.file and not any(map(is_saved_community, sources)):
            return replace(self, file=None).over(load_settings(self.file))
        return self.over(settings_of(*sources))

    def over(self, settings: Settings) -> Settings:
        """A community's own settings with what was given."""
        from socroles_core.features.tone import parse_lexicon

        if self.file:
            settings = settings.with_file(load_settings(self.file))
        settings = settings.changed(assignments(self.changes or ()))
        if mistaken := [pair for pair in self.mapping or () if "=" not in pair]:
            raise SettingsError(f'--map "{mistaken[0]}" must have the form field=column, as in author=User')
        columns = {name.strip(): column for name, _, column in (pair.partition("=") for pair in self.mapping or ())}
        settings = settings.changed(map=settings.map | columns)
        if self.lexicon:
            settings = settings.changed(lexicon=parse_lexicon(self.lexicon.read_bytes(), self.lexicon.name))
        return settings.changed({"sharing.pseudonyms": True}) if self.pseudonyms else settings
