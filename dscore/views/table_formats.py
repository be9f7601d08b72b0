"""A table for pasting elsewhere, rounded as shown. In every format, users' text stays text."""

import re
from collections.abc import Callable, Sequence
from html import escape

from dscore.views.table_text import TextColumn

Columns = Sequence[TextColumn]

# A spreadsheet runs what starts with the first four, and takes the quotes off a quoted cell.
_ACTIVE_START = ("=", "+", "-", "@", '"')
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$&]")
_RULE = "1pt solid black"

_LATEX_SYMBOLS = {
    "<": "<", ">": ">", "|": "|", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx",
    "−": "-", "±": r"\pm", "×": r"\times", "∞": r"\infty", "→": r"\to", "²": "^2", "³": "^3",
    "α": r"\alpha", "β": r"\beta", "δ": r"\delta", "ε": r"\epsilon", "η": r"\eta", "κ": r"\kappa",
    "λ": r"\lambda", "μ": r"\mu", "ρ": r"\rho", "σ": r"\sigma", "τ": r"\tau", "φ": r"\phi",
    "χ": r"\chi", "ω": r"\omega", "Δ": r"\Delta",
}  # fmt: skip
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "–": "--"}
    | {sign: f"{{{sign}}}" for sign in "[*"}  # at the start of a row, these would modify a \\
    | {sign: f"${command}$" for sign, command in _LATEX_SYMBOLS.items()}
)


def as_rich_text(columns: Columns) -> str:
    """A three-line table in HTML. Its styles are inline, because pasting keeps no others."""
    head, *body = _rows(columns, lambda text: escape(_inert(text)), escape)

    def row(cells: Sequence[str], tag: str, rules: str) -> str:
        written = ""
        for column, cell in zip(columns, cells, strict=True):
            style = f"text-align:{'right' if column.is_number else 'left'};padding:2pt 6pt;{rules}"
            if tag == "th" or not column.is_number:
                style += r"mso-number-format:'\@';"  # or Excel would take 1-2 for a date
            written += f'<{tag} style="{style}">{cell}</{tag}>'
        return f"<tr>{written}</tr>"

    below = f"border-bottom:{_RULE};"
    rows = [row(cells, "td", below * (at == len(body))) for at, cells in enumerate(body, 1)]
    return (
        '<meta charset="utf-8"><table style="border-collapse:collapse">'
        f"<thead>{row(head, 'th', f'border-top:{_RULE};{below}')}</thead>"
        f"<tbody>{''.join(rows)}</tbody></table>"
    )


def as_tabbed_text(columns: Columns) -> str:
    """For a program that pastes no formatting."""
    return "\n".join(map("\t".join, _rows(columns, _inert, str)))


def as_latex(columns: Columns) -> str:
    def number(text: str) -> str:
        return re.sub("^-", "−", text).translate(_LATEX)

    rows = _rows(columns, lambda text: text.translate(_LATEX), number)
    head, *body = (" & ".join(cells) + r" \\" for cells in rows)
    sides = "".join("r" if column.is_number else "l" for column in columns)
    start = [r"% Needs \usepackage{booktabs}", rf"\begin{{tabular}}{{{sides}}}", r"\toprule"]
    return "\n".join([*start, head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"])


def as_markdown(columns: Columns) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", text)

    head, *body = _rows(columns, escaped, escaped)
    rule = ["---:" if column.is_number else ":---" for column in columns]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *body))


def _rows(
    columns: Columns, text: Callable[[str], str], number: Callable[[str], str]
) -> list[Sequence[str]]:
    """The headings and then each row, with every cell on one line."""

    def words(cell: str) -> str:
        return text(" ".join(_CONTROLS.sub(" ", cell).split()))

    written = [
        [words(column.heading), *map(number if column.is_number else words, column.cells)]
        for column in columns
    ]
    return list(zip(*written, strict=True))


def _inert(text: str) -> str:
    """A space of no width stops a formula as an apostrophe would, and does not show in Word."""
    return f"\u200b{text}" if text.startswith(_ACTIVE_START) else text
