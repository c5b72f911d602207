"""Three kinds of settings, kept apart: the methods, how files are read, and one community's curation."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from socroles_core.settings.advice import AdviceMethod, AdviceSettings, Reviews
from socroles_core.settings.base import Auto, Group
from socroles_core.settings.changes import ChangeSettings
from socroles_core.settings.classes import ClassSettings
from socroles_core.settings.graph import GraphSettings
from socroles_core.settings.reading import Reading
from socroles_core.settings.review import ReviewSettings
from socroles_core.settings.roles import RoleMethod, RoleNames, RoleSettings
from socroles_core.settings.scope import Scope
from socroles_core.settings.sharing import Sharing
from socroles_core.settings.subjects import SubjectEdits
from socroles_core.settings.tone import ToneChoices, ToneMethod, ToneSettings

Window = Literal["day", "week", "month", "quarter", "year"]
WINDOWS: tuple[Window, ...] = get_args(Window)


class Methods(Group):
    """What can be carried from one community to another."""

    window: Auto[Window] = None
    seed: int = Field(default=0, ge=0, lt=2**32)
    roles: RoleMethod = RoleMethod()
    changes: ChangeSettings = ChangeSettings()
    graph: GraphSettings = GraphSettings()
    classes: ClassSettings = ClassSettings()
    advice: AdviceMethod = AdviceMethod()
    review: ReviewSettings = ReviewSettings()
    tone: ToneMethod = ToneMethod()
    # Word weights of one's own, in place of the English ones.
    lexicon: dict[str, Annotated[float, Field(ge=-100, le=100)]] = Field(default_factory=dict)


class Curation(Group):
    """What one community's owner has decided about its people."""

    scope: Scope = Scope()
    roles: RoleNames = RoleNames()
    advice: Reviews = Reviews()
    subjects: SubjectEdits = SubjectEdits()
    tone: ToneChoices = ToneChoices()
    sharing: Sharing = Sharing()


class Settings(Curation, Methods, Reading):
    """All three under the names that files and `--set` use. `part(Methods)` gives one of them alone."""

    roles: RoleSettings = RoleSettings()
    advice: AdviceSettings = AdviceSettings()
    tone: ToneSettings = ToneSettings()

    def with_file(self, loaded: "Settings", methods_only: bool = False) -> Self:
        """The methods of a settings file. What it does not say of this community's own people and files stays."""
        names = set(Methods.dotted_names())
        if loaded.sharing.pseudonyms:  # its ids lead to nobody, and its lexicon was left out
            names = names - {"lexicon"} | {"sharing.pseudonyms"}
        elif not methods_only:
            names |= set(loaded.stated()) - {"sharing.pseudonyms", "tone.model"}  # only the owner chooses a model
        return self.changed(loaded.values(names))
