"""Patterns that tell what a row is, built from the vocabulary."""

import re

from dscore.table.inference.vocabulary import (
    MEAN_WORDS,
    NOTE_WORDS,
    STATISTIC_WORDS,
    TOTAL_WORDS,
    UNIT_AND_TYPE_WORDS,
)
from dscore.table.reading.cells import CURRENCY, UNIT

COMMENT = re.compile(r"#(?![0-9a-fA-F]+$|N/A|\w+/?0?[!?])|//|```|sep=|.*[^\s:]\s?:$")
NOTE = re.compile(
    rf"(?i:{NOTE_WORDS})\b.*[:.]"
    r"|(?i:sources?|(foot)?notes?|end of \w+)$|[*†‡©¹²³]|[(\[]?\w{1,2}[)\]] \w|\d\. \w"
    r"|\(?\d+ (rows|records)|[^:]{2,30}: \S"
)
# A unit, a type, a field's format (15s) or a machine's tag: what explains the name above it.
ANNOTATION = re.compile(
    rf"{UNIT}|{CURRENCY}|[%‰-]|[(\[{{<].*[)\]}}>]|\d+[snd]|(?i:{UNIT_AND_TYPE_WORDS})"
)

# These three are for Arrow as well as for `re`.
MEAN_WORD = rf"(?i)(^| )({MEAN_WORDS})\W*$"
SUMMARY_WORD = f"{MEAN_WORD}|(^|[^a-z])({TOTAL_WORDS})([^a-z]|$)"
SUMMARY_LABEL = (
    rf"(?i)^({TOTAL_WORDS}|{MEAN_WORDS}|(\S+ ){{0,2}}(sub)?totals?( \S+)?|\S+ average)\W*$"
)
ONLY_TOTAL = re.compile(rf"(?i)({TOTAL_WORDS})\W*")
ALSO_A_LEVEL = re.compile("(?i).*media")  # a mean in Spanish and Italian
STATISTIC = re.compile(rf"(?i)({MEAN_WORDS}|{TOTAL_WORDS}|{STATISTIC_WORDS})(\W*|: .+)")
