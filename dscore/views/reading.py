"""How a file was read, in words."""

from collections.abc import Mapping
from typing import Any

from dscore import Reading
from dscore.table.columns import listed
from dscore.table.reading.report import Question, SetAside
from dscore.views.formats import counted

# codec: (its usual name, the languages that it serves)
_ENCODINGS = {
    "utf-8": ("UTF-8", ""),
    "utf-16": ("UTF-16", ""),
    "utf-16-le": ("UTF-16 with no byte-order mark", ""),
    "cp1252": ("Windows-1252", "Western European"),
    "cp1250": ("Windows-1250", "Central European"),
    "cp1251": ("Windows-1251", "Cyrillic"),
    "cp1253": ("Windows-1253", "Greek"),
    "cp1254": ("Windows-1254", "Turkish"),
    "cp1255": ("Windows-1255", "Hebrew"),
    "cp1256": ("Windows-1256", "Arabic"),
    "cp1257": ("Windows-1257", "Baltic"),
    "cp874": ("Windows-874", "Thai"),
    "iso8859-1": ("Latin-1", ""),
    "mac-roman": ("Mac Roman", ""),
    "cp850": ("DOS 850", ""),
    "gb18030": ("GBK", "Simplified Chinese"),
    "big5": ("Big5", "Traditional Chinese"),
    "cp932": ("Shift JIS", "Japanese"),
    "cp949": ("EUC-KR", "Korean"),
}
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "vertical bars", ":": "colons"}
_SEPARATORS |= {" ": "spaces", "  ": "two or more spaces"}
CONVENTIONS = {".": "decimal point", ",": "decimal comma"}
CONVENTIONS |= {"day_first": "day first", "month_first": "month first"}

# What the pickers offer.
_AUTOMATIC: dict[str | None, str] = {None: "Automatic"}
ENCODINGS = _AUTOMATIC | {code: ": ".join(filter(None, said)) for code, said in _ENCODINGS.items()}
SEPARATORS = _AUTOMATIC | {mark: name.capitalize() for mark, name in _SEPARATORS.items()}
SEPARATORS["none"] = "None: a single column"
DECIMALS = _AUTOMATIC | {".": "Decimal point: 1,234.5", ",": "Decimal comma: 1.234,5"}
DATE_ORDERS = _AUTOMATIC | {
    "day_first": "Day first: 31/01/2024",
    "month_first": "Month first: 01/31/2024",
}
ANSWERS: dict[str, tuple[str, dict[str | None, str]]] = {
    "doubtful_rows": ("Doubtful rows", {"keep": "keep as data", "set_aside": "set aside"}),
    "censored": (
        "Values such as <0.5",
        {"half": "half the limit", "limit": "the limit", "zero": "zero", "blank": "blank"},
    ),
    "bare_percent": ("0.13 beside 11%", {"fraction": "a fraction", "percent": "a percentage"}),
    "short_years": ("Years such as 55", {"past": "in the past", "future": "in the future"}),
    "durations": (
        "Times such as 4:15",
        {"hours_minutes": "hours or a time of day", "minutes_seconds": "minutes and seconds"},
    ),
}
_ROWS = {
    "title": "title row",
    "extra header": "extra header row",
    "comment": "comment",
    "total": "total row",
    "note": "closing note",
}
_LONGEST_QUOTE = 40


def detected(reading: Reading) -> str:
    if reading.format not in ("text", "workbook"):
        name = "Parquet" if reading.format == "parquet" else reading.format
        return f"Read as {name}, with its own names and types."
    parts = [f"the sheet '{reading.sheet}'"]
    if reading.format == "text":
        code = "utf-8" if reading.encoding in ("ascii", "utf-8-sig") else str(reading.encoding)
        mark = _SEPARATORS.get(str(reading.separator), repr(reading.separator))
        separated = "in one column" if reading.separator == "none" else f"separated by {mark}"
        parts = [f"{_ENCODINGS.get(code, [code.upper()])[0]} text {separated}"]
    parts.append(f"names in row {reading.header_row:,}" if reading.header_row else "no names")
    if reading.decimal:
        parts.append(CONVENTIONS[reading.decimal])
    if reading.date_order:
        parts.append(f"dates {CONVENTIONS[reading.date_order]}")
    if reading.missing_markers:
        parts.append(f"{listed(list(reading.missing_markers), 4)} as missing")
    if reading.suffixes:
        parts.append(f"{listed(sorted(set(reading.suffixes.values())), 4)} taken off numbers")
    return f"Read {'as ' * (reading.format == 'text')}{'; '.join(parts)}."


def answered(options: Mapping[str, Any]) -> str:
    """The user's answers to earlier questions, which must stay in sight."""
    given = [option for option in ANSWERS if options.get(option)]
    parts = [f"{ANSWERS[option][0]}: {ANSWERS[option][1][options[option]]}." for option in given]
    return " ".join(parts)


def answer_label(question: Question, choice: Any) -> str:
    meaning = question.choices[choice]
    if question.about_rows:
        return f"Read as {meaning}"
    words = ANSWERS[question.option][1] if question.option in ANSWERS else CONVENTIONS
    return f"{meaning} ({words[choice]})"


def set_aside(rows: SetAside) -> str:
    place = f"{'from ' * (rows.count > 1)}row {rows.row:,}"
    return f"Set aside: {counted(rows.count, _ROWS[rows.reason])} ({place}: {_quote(rows)})."


def brought_back(reason: str) -> str:
    return f"Each {_ROWS[reason]} is read as data."


def table_label(table: SetAside) -> str:
    return f"From row {table.row:,}: {_quote(table)} ({counted(table.count, 'line')})"


def _quote(rows: SetAside) -> str:
    return f"“{rows.text[:_LONGEST_QUOTE]}{'…' * (len(rows.text) > _LONGEST_QUOTE)}”"
