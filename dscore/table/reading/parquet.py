"""Parquet files, which state their own names and types."""

import base64
import io
import json
import re
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.errors import InputError
from dscore.table.inference.marks import sound_marks
from dscore.table.reading.isolation import parse_isolated
from dscore.table.reading.names import unique_names
from dscore.table.reading.parsers import EXACT_TYPES, without_rows

_DAMAGED = "The Parquet file is damaged or cut short. Fetch it again."
_FIRST_SAFE_SECOND, _LAST_SAFE_SECOND = -62_135_510_400, 253_402_128_000  # 0001-01-02, 9999-12-30


def is_parquet(raw: bytes) -> bool:
    # Text may start with these letters too, but no control character follows them there.
    return raw.startswith(b"PAR1") and (raw.endswith(b"PAR1") or raw[4:5] == b"\x15")


def write_parquet(table: pd.DataFrame) -> bytes:
    """A file from which `read_table` gives exactly this table, and guesses nothing more about it.

    Parquet itself forgets categories that are not text, and the unit of a time in seconds. So a
    table with no rows, but with each type and each category's levels, goes into its metadata.
    """
    import pyarrow.parquet as pq

    stored = pa.Table.from_pandas(table, preserve_index=False).combine_chunks()
    model = without_rows(stored.replace_schema_metadata())
    with pa.ipc.new_stream(types := io.BytesIO(), model.schema) as stream:
        stream.write_batch(model)
    metadata = stored.schema.metadata | {
        b"PANDAS_ATTRS": json.dumps(table.attrs),
        EXACT_TYPES: base64.b64encode(types.getvalue()),
    }
    pq.write_table(stored.replace_schema_metadata(metadata), content := io.BytesIO())
    return content.getvalue()


def read_parquet(raw: bytes, infer: bool) -> tuple[pd.DataFrame, bool]:
    """The table with its dtypes, category order and marks, and whether `write_parquet` wrote it."""
    stored = parse_isolated("parquet.read_parquet", raw, _DAMAGED, measured=True).table
    metadata = stored.schema.metadata or {}
    is_exact = EXACT_TYPES in metadata
    try:
        stored = stored if is_exact else _for_pandas(stored, infer)
        table: pd.DataFrame = stored.to_pandas(date_as_object=False)
        attrs = json.loads(metadata.get(b"PANDAS_ATTRS", "{}"))
    except Exception as error:  # pandas follows the file's metadata, which may say anything
        raise InputError(_DAMAGED) from error
    named_index = any(name is not None for name in table.index.names)
    table = table.reset_index(drop=not named_index, allow_duplicates=True)
    table.columns = pd.Index(unique_names([str(name) for name in table.columns]))
    table.attrs = sound_marks(attrs)
    return table, is_exact


def _for_pandas(stored: Any, infer: bool) -> Any:
    """With usable columns, and with no word to pandas of a type that a column no longer has."""
    about = stored.schema.pandas_metadata or {}
    entries = {entry.get("field_name"): entry for entry in about.get("columns", [])}
    for position, name in enumerate(stored.column_names):
        entry = entries.get(name, {})
        dtype = str(entry.get("numpy_type"))
        is_nullable = re.fullmatch(r"U?Int\d+|u?int\d+\[pyarrow\]", dtype)
        if not is_nullable and (usable := _usable(stored.column(position), infer)) is not None:
            stored = stored.set_column(position, name, usable)
            entry.update(numpy_type="object", metadata=None)
        elif re.match(r"decimal|.*binary|string_view", dtype):
            entry.update(numpy_type="object")
    return stored.replace_schema_metadata({"pandas": json.dumps(about)} if about else None)


def _usable(column: Any, infer: bool) -> Any:
    """Another form for a column that pandas would spoil or fail on, and else None."""
    kind = column.type
    if pa.types.is_integer(kind) and column.null_count:  # pandas would round it to doubles
        ends = pc.min_max(column).as_py().values()
        return column.cast(pa.large_string()) if max(abs(e or 0) for e in ends) > 2**53 else None
    if pa.types.is_time(kind) and infer:
        micros = column.cast(pa.time64("us"), safe=False).cast(pa.int64())
        return micros.cast(pa.duration("us"))
    if pa.types.is_timestamp(kind) and kind.tz:
        # The "never" of databases, 9999-12-31, would fall in the year 10000 further east.
        seconds = column.cast(pa.timestamp("s", "UTC"), safe=False).cast(pa.int64())
        low, high = (end or 0 for end in pc.min_max(seconds).as_py().values())
        if low < _FIRST_SAFE_SECOND or high >= _LAST_SAFE_SECOND:
            return column.cast(pa.timestamp(kind.unit))
    return None
