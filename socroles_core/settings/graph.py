"""How ties are measured and cut."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat

from socroles_core.settings.base import Auto, Group
from socroles_core.settings.scope import Period

Strength = Literal["replies", "affiliation"]
Affiliation = Literal["thread", "section", "subject"]
Method = Literal["compare", "paper"]

# Of the ties, where they are of one kind. Most replies are to passers-by.
USUAL_SHARE: dict[Strength, float] = {"replies": 0.1, "affiliation": 0.35}


class GraphSettings(Group):
    strength: Auto[Strength] = None  # replies for a community, affiliation for documents
    affiliation: Affiliation = "thread"
    period: Period = Period()
    method: Method = "compare"  # one kind of tie against two, and otherwise the share; or the paper's loop
    share: Auto[Annotated[float, Field(gt=0, le=1)]] = None
    threshold: Auto[NonNegativeFloat] = None
    first_threshold: Auto[NonNegativeFloat] = None  # where the paper's loop starts
    K: int = Field(default=3, ge=1, le=10)  # accessibility clusters
    L: int = Field(default=2, ge=0, le=6)  # go-betweens through whom one case may reach another

    @property
    def strength_used(self) -> Strength:
        """For a community. To name subjects as the affiliations is to ask for the paper's vector space."""
        return self.strength or ("affiliation" if self.affiliation == "subject" else "replies")
