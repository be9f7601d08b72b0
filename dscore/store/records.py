"""Reading back the JSON that the store itself wrote."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

Record = TypeVar("Record")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def read_record(shape: type[Record], text: bytes | None) -> Record | None:
    """None if it is absent or damaged.

    No limit applies, since whatever was saved must load. Fields that a later release added are
    passed over, so that its records are told by their version, and not taken for damage.
    """
    try:
        return cast(Record, _adapter(shape).validate_json(text or b"", strict=True))
    except ValidationError:
        return None
