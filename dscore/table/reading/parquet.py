"""Parquet files, which state their own names and types."""

import json
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.table.kinds import sound_marks
from dscore.table.reading.grid import check_shape
from dscore.table.reading.names import unique_names


def is_parquet(raw: bytes) -> bool:
    # Text may start with these letters too, but no control character follows them there.
    return raw.startswith(b"PAR1") and (raw.endswith(b"PAR1") or raw[4:5] == b"\x15")


def read_parquet(raw: bytes) -> pd.DataFrame:
    """The table as it was written, with its dtypes, its category order and its column marks."""
    try:
        stored = _read_within_limits(raw)
        table: pd.DataFrame = stored.to_pandas(date_as_object=False)
        attrs = json.loads((stored.schema.metadata or {}).get(b"PANDAS_ATTRS", "{}"))
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise InputError("The Parquet file is damaged or cut short. Fetch it again.") from error
    named_index = any(name is not None for name in table.index.names)
    table = table.reset_index(drop=not named_index, allow_duplicates=True)
    table.columns = pd.Index(unique_names([str(name) for name in table.columns]))
    table.attrs = sound_marks(attrs)
    return table


def _read_within_limits(raw: bytes) -> Any:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(raw))
    schema, metadata = file.schema_arrow, file.metadata
    groups = [metadata.row_group(index) for index in range(metadata.num_row_groups)]
    rows = max(metadata.num_rows, sum(group.num_rows for group in groups))
    check_shape(rows, max(1, len(schema)))
    check_limit("unpacked_mb", sum(group.total_byte_size for group in groups) / MEGABYTE)
    for field in schema:
        if pa.types.is_nested(field.type):
            raise InputError(f"'{field.name}' holds lists or records. Flatten or remove it first.")
    size = rows * sum(max(8, column.length) for column in file.schema)
    check_limit("unpacked_mb", size / MEGABYTE)

    # Text is stored once however often it occurs, so measure it before it is written out.
    texts = [i for i, column in enumerate(file.schema) if column.physical_type == "BYTE_ARRAY"]
    stored = pq.ParquetFile(pa.BufferReader(raw), read_dictionary=texts).read()
    for position in texts:
        for chunk in stored.column(position).chunks:
            if pa.types.is_dictionary(chunk.type):
                check_limit("cell_length", _longest(chunk.dictionary))
                if not pa.types.is_dictionary(schema.types[position]):
                    lengths = pc.binary_length(chunk.dictionary).take(chunk.indices)
                    size += pc.sum(lengths).as_py() or 0
        check_limit("unpacked_mb", size / MEGABYTE)
    wanted = [f.with_type(pa.float64()) if pa.types.is_decimal(f.type) else f for f in schema]
    return stored.cast(pa.schema(wanted, schema.metadata))


def _longest(texts: Any) -> int:
    is_text = pa.types.is_string(texts.type) or pa.types.is_large_string(texts.type)
    return int(pc.max((pc.utf8_length if is_text else pc.binary_length)(texts)).as_py() or 0)
