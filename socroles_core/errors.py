"""What socroles raises when the fault lies in the input, with a message that a user can act on."""

from collections.abc import Callable

from socroles_core.notes import Note, Remedy


class SocrolesError(Exception):
    """The root of every error that is shown to the user. Its `problems` are what an edge puts into its own words."""

    def __init__(self, text: str | Note, remedy: Remedy | None = None) -> None:
        super().__init__(text, remedy)
        self.problems: tuple[Note, ...] = (text if isinstance(text, Note) else Note(text, remedy),)

    def __str__(self) -> str:
        return self.worded(str)

    def worded(self, words: Callable[[Note], str]) -> str:
        if len(self.problems) == 1:
            return words(self.problems[0])
        return "The settings have these mistakes:" + "".join(f"\n- {words(problem)}" for problem in self.problems)


class InputError(SocrolesError):
    """A source cannot be read. The message names the file, the place and the cause, and so may quote the input."""


class LibraryError(SocrolesError):
    """A saved community cannot be opened or changed as asked. The message quotes nothing but its folder's name."""


class NameInUse(LibraryError):
    """Something else is saved under the name that was asked for."""


class ClusterError(SocrolesError):
    """The Dask cluster cannot be reached, or cannot do the work."""


class SettingsError(SocrolesError, ValueError):
    """Settings are wrong."""

    @classmethod
    def listing(cls, first: Note, *others: Note) -> "SettingsError":
        """Every mistake at once, so that one round of edits mends them all."""
        error = cls(first)
        error.problems += others
        return error
