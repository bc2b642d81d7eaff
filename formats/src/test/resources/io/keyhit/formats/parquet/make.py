"""Writes the Parquet files beside it, and rows.csv, which is what all but rare.parquet hold. Needs pyarrow and duckdb.

It does not write lz4-bare.parquet, whose pages are bare LZ4 blocks, as fastparquet writes them.
"""
import csv
import datetime
import random
from decimal import Decimal

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

random.seed(1)
between = random.randrange
ROWS = 150


def column(kind, value):
    return pa.array([None if between(7) == 0 else value() for _ in range(ROWS)], kind)


def moment():
    return datetime.datetime(1950, 1, 1) + datetime.timedelta(seconds=between(4 * 10**9), milliseconds=between(2) * 125)


def decimal(digits, scale):
    return Decimal(f"{between(-(10 ** between(1, digits)), 10 ** between(1, digits))}e-{scale}")


table = pa.table({
    "id": pa.array(range(ROWS), pa.int32()),
    "truth": column(pa.bool_(), lambda: between(2) == 1),
    "long": column(pa.int64(), lambda: between(-(2**63), 2**63)),
    "unsigned": column(pa.uint32(), lambda: 2**32 - between(1, 9)),
    "double": column(pa.float64(), lambda: between(1000) + between(1, 10) / 10),
    "short": column(pa.decimal128(9, 2), lambda: decimal(9, 2)),
    "wide": column(pa.decimal128(38, 5), lambda: decimal(38, 5)),
    "text": column(pa.string(), lambda: random.choice(["Köln", "a,b", 'x"y', "l\nm", "😀"]) + str(between(5))),
    "day": column(pa.date32(), lambda: moment().date()),
    "time": column(pa.timestamp("ms"), moment),
})
table = table.cast(table.schema.set(0, pa.field("id", pa.int32(), nullable=False)))


def spelled(value):
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "milliseconds" if value.microsecond else "seconds")
    return str(value).lower() if isinstance(value, bool) else value


with open("rows.csv", "w", encoding="utf-8", newline="") as out:
    rows = csv.writer(out, lineterminator="\n")
    rows.writerow(table.column_names)
    rows.writerows(map(spelled, row.values()) for row in table.to_pylist())

DELTAS = {
    "id": "DELTA_BINARY_PACKED", "long": "DELTA_BINARY_PACKED", "truth": "RLE", "double": "BYTE_STREAM_SPLIT",
    "short": "BYTE_STREAM_SPLIT", "wide": "DELTA_BYTE_ARRAY", "text": "DELTA_LENGTH_BYTE_ARRAY",
}
for name, options in {
    "snappy-dictionary": {},
    "none-plain": dict(compression="none", use_dictionary=False),
    "gzip-v2-pages": dict(compression="gzip", data_page_version="2.0", row_group_size=100, data_page_size=64, write_batch_size=30),
    "zstd-checksums": dict(compression="zstd", write_page_checksum=True, store_decimal_as_integer=True),
    "brotli-int96": dict(compression="brotli", use_deprecated_int96_timestamps=True),
    "lz4-deltas": dict(compression="lz4", use_dictionary=False, column_encoding=DELTAS),
}.items():
    pq.write_table(table, f"{name}.parquet", store_schema=False, write_statistics=False, **options)

rows = duckdb.from_arrow(table)
duckdb.sql("COPY rows TO 'duckdb.parquet'")
duckdb.sql("COPY rows TO 'duckdb-v2.parquet' (PARQUET_VERSION v2, COMPRESSION zstd)")
duckdb.sql(r"""COPY (SELECT [1, 2] AS list, {'a': 1, 'b': [{'c': 'x'}]} AS struct, INTERVAL 1 DAY AS span,
    '00112233-4455-6677-8899-aabbccddeeff'::UUID AS uuid, '\xAB\x00'::BLOB AS bytes, 'infinity'::DATE AS forever,
    '2024-01-31 09:30:00+02'::TIMESTAMPTZ AS "at", 'NaN'::DOUBLE AS odd, 'last' AS "after") TO 'rare.parquet'""")
