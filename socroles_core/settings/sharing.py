"""What is shown of people when results are presented or passed on."""

from typing import Literal

from socroles_core.settings.base import Group


class Sharing(Group):
    title: str = ""  # of the report; by default the name of the export
    pseudonyms: bool = False
    # Where members are named under a harsh class or on the attention list. `private` is the dashboard and the
    # tables but not the report; `nowhere` also takes the harsh rules out.
    harsh_names: Literal["private", "everywhere", "nowhere"] = "private"
