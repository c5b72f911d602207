"""What every group of settings shares: frozen, strict about names, and `auto` for what is calibrated."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from socroles_core.errors import SettingsError
from socroles_core.notes import Note

AUTO = "auto"

Value = TypeVar("Value")
# None in Python, "auto" in files and on the command line: worked out from the community.
Auto = Annotated[Value | None, BeforeValidator(lambda value: None if value == AUTO else value)]
Part = TypeVar("Part", bound="Group")
Weight = Annotated[float, Field(ge=0, le=1000)]


class Group(BaseModel):
    """A frozen group of settings whose ranges are declared on its fields."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, validate_default=True
    )

    @classmethod
    def checked(cls, values: dict[str, Any]) -> Self:
        """Build the group, or raise a SettingsError that lists every mistake."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise SettingsError.listing(*map(_problem, error.errors())) from None

    def changed(self, changes: dict[str, Any] | None = None, /, **fields: Any) -> Self:
        """A checked copy with other values. Nested ones go by dotted name: `changed({"roles.c": 4})`."""
        values = self.model_dump()
        for name, value in {**(changes or {}), **fields}.items():
            *groups, field = name.split(".")
            place = values
            for group in groups:
                place = place.setdefault(group, {})
                if not isinstance(place, dict):
                    raise SettingsError(Note("there is no such setting", about=name))
            place[field] = value.model_dump() if isinstance(value, Group) else value
        return self.checked(values)

    @classmethod
    def dotted_names(cls) -> Iterator[str]:
        """The dotted name of every single setting."""
        for name, field in cls.model_fields.items():
            if isinstance(field.default, Group):
                yield from (f"{name}.{inner}" for inner in field.default.dotted_names())
            else:
                yield name

    def stated(self) -> Iterator[str]:
        """The names of those that a file gave, rather than left to their defaults."""
        for name in self.model_fields_set:
            value = getattr(self, name)
            yield from (f"{name}.{inner}" for inner in value.stated()) if isinstance(value, Group) else [name]

    def values(self, names: Iterable[str]) -> dict[str, Any]:
        """These settings as `changed` takes them."""
        return {name: attrgetter(name)(self) for name in names}

    def differences(self, before: "Group") -> dict[str, Any]:
        """The changes that lead here."""
        return {
            name: value for name, value in self.values(self.dotted_names()).items() if value != attrgetter(name)(before)
        }

    def part(self, kind: type[Part]) -> Part:
        """Only the settings that a narrower group has."""
        return kind().changed(self.values(kind.dotted_names()))


class Weights(Group):
    @model_validator(mode="after")
    def _not_all_zero(self) -> Self:
        if all(weight == 0 for weight in self.model_dump().values()):
            raise ValueError("at least one weight must be above 0")
        return self


def _problem(error: ErrorDetails) -> Note:
    name = ".".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"] if part != "[key]")
    match error["type"]:
        case "extra_forbidden":
            return Note("there is no such setting", about=name)
        case "missing":
            return Note("is missing", about=name)
        case "value_error":
            return Note(str(error["ctx"]["error"]), about=name)
        case _:
            return Note(f"{error['msg'].removeprefix('Input ')}, not {error['input']!r}", about=name)
