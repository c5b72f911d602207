"""How messages are judged, and what a person has decided about single ones."""

from typing import Annotated

from pydantic import Field, StringConstraints

from socroles_core.settings.base import Group

SUGGESTED_MODEL = "unitary/toxic-bert"
_Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]


class Verdict(Group):
    """It outranks every judge, until the message's author changes the text that was read."""

    message_id: str
    text_digest: str
    is_attack: bool


class ToneMethod(Group):
    attacks: bool = True  # without, nothing rests on attacks, flags, a model's scores or verdicts


class ToneChoices(Group):
    # Whose scores order the reading list. No setting starts a model: only `score_with_model` does.
    model: _Name = ""
    model_output: _Name = "insult"
    model_threshold: float = Field(default=0.002, gt=0, le=1)
    verdicts: tuple[Verdict, ...] = ()


class ToneSettings(ToneChoices, ToneMethod):
    """Both, as the table `tone` of a settings file holds them."""

    @property
    def judge(self) -> str:
        """The name under which the model's scores are stored; empty without a model."""
        return f"model {self.model} {self.model_output.lower()}" if self.model and self.attacks else ""

    def with_verdict(self, message_id: str, text_digest: str, is_attack: bool | None) -> tuple[Verdict, ...]:
        """The verdicts with this one in place of any on the same message. None takes that one back."""
        others = tuple(verdict for verdict in self.verdicts if verdict.message_id != message_id)
        if is_attack is None:
            return others
        return (*others, Verdict(message_id=message_id, text_digest=text_digest, is_attack=is_attack))
