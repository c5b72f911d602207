"""Each format declares the shape of its records, so that a wrong one is refused with its place and cause."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, ValidationError
from pydantic import model_validator as validator

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile

TOO_LONG = "one message is longer than the limit of 10 MB"
EPOCH = datetime(1970, 1, 1)
_SECONDS = re.compile(r"-?\d{1,19}(\.\d{1,20})?|\d\.\d{8,20}[eE]\+?\d\d?")
_LAST_YEAR_IN_SECONDS = 100_000_000_000  # a larger count is in milliseconds


def utc(moment: datetime) -> datetime:
    """A time as the tables hold it. One without a zone is taken to be UTC already."""
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _time(value: object) -> datetime:
    text = str(value) if isinstance(value, str | int | Decimal) else ""
    with suppress(ValueError, OverflowError):
        if _SECONDS.fullmatch(text):
            count = Decimal(text)
            time = EPOCH + timedelta(microseconds=int(count * (10**6 if count < _LAST_YEAR_IN_SECONDS else 10**3)))
        else:
            time = utc(datetime.fromisoformat(text.replace(" UTC", "Z")))
        if 1900 <= time.year < 2200:
            return time
    raise ValueError("is not a time")


def _whole(number: Decimal) -> Decimal | int:
    """A data frame turns the id 12 into 12.0 when its column has gaps."""
    return int(number) if abs(number.adjusted()) < 20 and number == int(number) else number


def within_limit(text: str) -> str:
    if len(text) > MAX_MESSAGE_BYTES // 4 and len(text.encode()) > MAX_MESSAGE_BYTES:
        raise ValueError(f"is too long: {TOO_LONG}")
    return text


Time = Annotated[datetime, PlainValidator(_time)]  # ISO 8601, or counted from 1970
Body = Annotated[str, AfterValidator(within_limit)]
# Through float, since making a whole number of the decimal 1e999999999 would take hours.
Count = Annotated[
    int,
    Field(gt=-(10**12), lt=10**12),
    BeforeValidator(lambda value: float(value) if type(value) is Decimal else value),
]


class Record(BaseModel):
    """A field that is null counts as absent, and fields that are not declared are never looked at."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @validator(mode="before")
    @classmethod
    def _tidied(cls, values: Any) -> Any:
        if type(values) is not dict:
            return values
        return {
            name: _whole(value) if type(value) is Decimal else value
            for name, value in values.items()
            if value is not None
        }

    @classmethod
    def checked(cls, values: object, file: SourceFile, place: str = "") -> Self:
        try:
            return cls.model_validate(values)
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
