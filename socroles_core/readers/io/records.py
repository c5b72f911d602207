"""Each format declares the shape of its records, so that a wrong one is refused with its place and cause."""

import re
from datetime import datetime, timedelta
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, ValidationError
from pydantic import model_validator as validator

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.times import EPOCH as EPOCH
from socroles_core.readers.io.times import read_time
from socroles_core.readers.io.times import utc as utc

TOO_LONG = "one message is longer than the limit of 10 MB"
_FIRST_UNIX_TIME = 300_000_000
_WITH_EXPONENT = re.compile(r"\d\.\d{6,}[eE]\+?\d\d?")
_FEW_SECONDS = re.compile(r"-?\d{1,9}(\.\d+)?")
# The two spellings of most exports, which need none of the care that others take.
_USUAL = re.compile(r"(20\d\d-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,6})?)Z?|(1\d{9})(?:\.(\d{6}))?", re.ASCII)


def _time(value: object) -> datetime:
    if type(value) is int and _FIRST_UNIX_TIME <= value < 2**31:  # as most dumps have it
        return EPOCH + timedelta(0, value)
    text = str(value)
    if usual := _USUAL.fullmatch(text):
        if usual[2]:
            return EPOCH + timedelta(0, int(usual[2]), int(usual[3] or 0))
        try:
            return datetime.fromisoformat(usual[1])
        except ValueError:
            raise ValueError("is not a time") from None
    if _WITH_EXPONENT.fullmatch(text):
        text = str(float(text))
    if _FEW_SECONDS.fullmatch(text) and float(text) < _FIRST_UNIX_TIME:
        return EPOCH + timedelta(seconds=float(text))  # in a table, this might be a spreadsheet's day
    if time := read_time(text):
        return time
    raise ValueError("is not a time")


def within_limit(text: str) -> str:
    if len(text) > MAX_MESSAGE_BYTES // 4 and len(text.encode()) > MAX_MESSAGE_BYTES:
        raise ValueError(f"is too long: {TOO_LONG}")
    return text


Time = Annotated[datetime, PlainValidator(_time)]  # a date as text, or counted from 1970
Body = Annotated[str, AfterValidator(within_limit)]
Count = Annotated[int, Field(gt=-(10**12), lt=10**12)]


class Record(BaseModel):
    """A field that is null counts as absent, and fields that are not declared are never looked at."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @validator(mode="before")
    @classmethod
    def _tidied(cls, values: Any) -> Any:
        if type(values) is not dict or None not in values.values():
            return values
        return {name: value for name, value in values.items() if value is not None}

    @classmethod
    def checked(cls, values: object, file: SourceFile, place: str = "") -> Self:
        try:
            return cls.__pydantic_validator__.validate_python(values)
        except ValidationError as error:
            first = error.errors(include_input=False)[0]  # the value stays unsaid: it may be someone's address
        steps = [str(step + 1 if isinstance(step, int) else step) for step in first["loc"]]
        name = ".".join(step for step in steps if "[" not in step and step != "str")
        kind = first["type"].split("_")[0]
        cause = str(first["ctx"]["error"]) if kind == "value" else _CAUSES.get(kind, "has a value that cannot be right")
        subject = f'"{name}"' if name else "the content"
        remedy = "Shorten or remove it" if TOO_LONG in cause else "Export the file again"
        raise InputError(f"{file.path}{place and ', ' + place}: {subject} {cause}. {remedy}.")


_CAUSES = {
    "missing": "is missing",
    "string": "should be text",
    "int": "should be a whole number",
    "bool": "should be true or false",
    "list": "should be a list",
    "dict": "should be an object with named fields",
    "model": "should be an object with named fields",
}
