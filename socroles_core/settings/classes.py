"""The terms and rules that give behaviour classes, and the weights that give usefulness."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, NonNegativeFloat, StringConstraints, model_validator

from socroles_core.settings.base import Auto, Group, Weight, Weights

Characteristic = Literal["activeness", "creativeness", "attractiveness", "reactiveness", "loyalty"]
Kind = Literal["threads", "polls", "posts", "votes", "feedback"]
Variable = Literal[Characteristic, Kind]
Term = Literal["low", "medium", "high"]

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
KINDS: tuple[Kind, ...] = get_args(Kind)
VARIABLES: tuple[Variable, ...] = get_args(Variable)
TERMS: tuple[Term, ...] = get_args(Term)

BREAKPOINT_ORDER = ("l1", "m1", "l2", "m2", "m3", "h1", "m4", "h2")
HARSH_CLASSES = ("flamer", "critic")
NO_CLASS = "No clear class"


def _in_order(points: tuple[float, ...]) -> tuple[float, ...]:
    if len(points) not in (4, 8):
        raise ValueError(f"give 4 linked breakpoints or all 8 ({', '.join(BREAKPOINT_ORDER)}), not {len(points)}")
    if list(points) != sorted(points):
        raise ValueError(f"breakpoints must not fall from one to the next, as in {list(points)}")
    return points


Breakpoints = Annotated[tuple[NonNegativeFloat, ...], AfterValidator(_in_order)]
ShareBreakpoints = Annotated[tuple[Annotated[float, Field(ge=0, le=1)], ...], AfterValidator(_in_order)]


class Terms(Group):
    """Each variable's breakpoints in its natural unit: four linked ones, or eight in BREAKPOINT_ORDER."""

    activeness: Auto[Breakpoints] = None
    creativeness: Auto[Breakpoints] = None
    attractiveness: Auto[Breakpoints] = None
    reactiveness: Auto[ShareBreakpoints] = None
    loyalty: Auto[ShareBreakpoints] = None
    threads: Auto[Breakpoints] = None
    polls: Auto[Breakpoints] = None
    posts: Auto[Breakpoints] = None
    votes: Auto[Breakpoints] = None
    feedback: Auto[Breakpoints] = None


class Rule(Group):
    """A member is in the class to the degree that every variable in `when` has one of its terms."""

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
    when: dict[Variable, tuple[Term, ...]]
    harsh: bool = False  # is for the hostile alone, and names nobody in what is passed on

    @model_validator(mode="before")
    @classmethod
    def _known_harsh_names_stay_harsh(cls, values: Any) -> Any:
        if isinstance(values, dict) and str(values.get("name")).strip().lower() in HARSH_CLASSES:
            return {**values, "harsh": True}
        return values

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if not self.when or not all(self.when.values()):
            raise ValueError("a rule needs at least one condition, and each condition at least one term")
        if self.name.lower() == NO_CLASS.lower():
            raise ValueError(f'"{NO_CLASS}" is kept for members whom no rule fits')
        return self


def _rule(name: str, **when: str) -> Rule:
    return Rule.checked({"name": name, "when": {variable: terms.split() for variable, terms in when.items()}})


PAPER_RULES = (
    _rule("Activist", activeness="medium high", creativeness="medium high", reactiveness="low medium"),
    _rule("Moderator", activeness="medium high", reactiveness="high", loyalty="medium high"),
    _rule("Flamer", activeness="medium high", creativeness="low", loyalty="low"),
    _rule("Author", activeness="low", creativeness="medium high", attractiveness="medium high", reactiveness="low"),
    _rule("Critic", creativeness="low", attractiveness="high", reactiveness="low high", loyalty="low"),
    _rule("Reader", activeness="low", creativeness="low", attractiveness="low medium", reactiveness="low"),
)


class ActivenessWeights(Weights):
    threads: Weight = 1
    polls: Weight = 1
    posts: Weight = 1
    votes: Weight = 0.1
    feedback: Weight = 0.1


class UsefulnessWeights(Weights):
    """Only their ratios count: they are scaled to sum to 1 over the characteristics that are known."""

    activeness: Weight = 1
    creativeness: Weight = 1
    attractiveness: Weight = 1
    reactiveness: Weight = 1
    loyalty: Weight = 1


USEFULNESS_PRESETS = {
    "equal": UsefulnessWeights(),
    "growth": UsefulnessWeights(activeness=2, attractiveness=2),
    "quality": UsefulnessWeights(creativeness=2),
    "calm": UsefulnessWeights(loyalty=2),
}


class ClassSettings(Group):
    terms: Terms = Terms()
    rules: tuple[Rule, ...] = Field(default=PAPER_RULES, max_length=40)
    activeness: ActivenessWeights = ActivenessWeights()
    usefulness: UsefulnessWeights = UsefulnessWeights()
