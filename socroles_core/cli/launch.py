"""What the command tells the dashboard that it runs."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from socroles_core.community import Community, Documents
    from socroles_core.library import Stamp


class Named(NamedTuple):
    source: "Community | Documents | None"  # None for the sample
    place: Path | None  # where its settings are kept
    stamp: "Stamp | None"  # if it is saved there as a whole, from before it was read
    for_this_run: dict[str, Any]  # settings given as options


@dataclass
class Launch:
    named: Named | None = None
    is_shared: bool = False
    is_public: bool = False
    is_announced: bool = False  # whether the owner's link gets printed by the command
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    _single_use: set[str] = field(default_factory=set, repr=False)

    def single_use_token(self) -> str:
        """For the link that opens the browser, which other accounts can read in the list of processes."""
        self._single_use.add(token := secrets.token_urlsafe(24))
        return token

    def is_owners(self, token: str) -> bool:
        """A server for other people has no owner."""
        return not self.is_shared and secrets.compare_digest(token.encode(), self.token.encode())

    def admits(self, token: str) -> bool:
        if token in self._single_use:
            self._single_use.remove(token)
            return True
        return self.is_owners(token)


LAUNCH = Launch()
