"""How roles are fitted."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, StringConstraints, field_validator, model_validator

from socroles_core.settings.base import Auto, Group, Weight, Weights

BlockName = Literal["personality", "behavior", "sequence", "affectivity", "recognition", "content", "own"]
Distance = Literal["balanced", "paper"]
BLOCKS: tuple[BlockName, ...] = get_args(BlockName)
MOST_ROLES = 12
MOST_ITERATIONS = 10_000

_DEFAULT_WEIGHTS: dict[Distance, dict[BlockName, float]] = {
    "balanced": {
        "personality": 0.5,
        "behavior": 3,
        "sequence": 0.25,
        "affectivity": 0.25,
        "recognition": 0.5,
        "content": 3,
        "own": 2,
    },
    "paper": dict.fromkeys(BLOCKS, 1),
}


class BlockWeights(Weights):
    """`auto` is the distance's own default."""

    personality: Auto[Weight] = None
    behavior: Auto[Weight] = None
    sequence: Auto[Weight] = None
    affectivity: Auto[Weight] = None
    recognition: Auto[Weight] = None
    content: Auto[Weight] = None  # of what messages do; the paper's distance has no such block
    own: Auto[Weight] = None  # of a researcher's own columns

    @model_validator(mode="after")
    def _not_all_zero(self) -> Self:
        papers = self.model_dump(exclude={"own", "content"}).values()
        if all(weight == 0 for weight in papers) and not (self.own or self.content):
            raise ValueError("at least one weight must be above 0")
        return self

    def under(self, distance: Distance) -> dict[BlockName, float]:
        chosen = self.model_dump(exclude_none=True)
        return {block: float(chosen.get(block, weight)) for block, weight in _DEFAULT_WEIGHTS[distance].items()}


class RoleName(Group):
    """A name of the user's, kept with the profile of the role that it was given to, so that it can follow it."""

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
    profile: dict[str, float]


class RoleNames(Group):
    names: tuple[RoleName, ...] = ()


class RoleMethod(Group):
    c: Auto[Annotated[int, Field(ge=2, le=MOST_ROLES)]] = None  # `auto` is as many as come back in resamples
    m: float = Field(default=1.3, le=5)
    distance: Distance = "balanced"
    fitting: Literal["pooled", "per-window"] = "pooled"
    # Runs the method as printed. It implies the paper's distance, unscaled, and a model per window.
    as_printed: bool = False
    weights: BlockWeights = BlockWeights()
    restarts: int = Field(default=30, ge=1, le=100)
    max_iterations: int = Field(default=300, ge=1, le=MOST_ITERATIONS)
    tolerance: float = Field(default=1e-6, ge=0, le=1)  # of J itself; as printed, the absolute epsilon

    @field_validator("m")
    @classmethod
    def _above_one(cls, m: float) -> float:
        if m <= 1:
            raise ValueError(f"m must be above 1, not {m:g}: distances are raised to the power 1 / (m - 1)")
        return m

    @property
    def distance_used(self) -> Distance:
        return "paper" if self.as_printed else self.distance

    @property
    def weights_used(self) -> dict[BlockName, float]:
        return self.weights.under(self.distance_used)

    @property
    def is_per_window(self) -> bool:
        return self.as_printed or self.fitting == "per-window"


class RoleSettings(RoleNames, RoleMethod):
    """Both, as the table `roles` of a settings file holds them."""
