"""Parsing an expression into postfix instructions: `a + 1` is column a, constant 1, +."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NoReturn

from dscore.core.errors import InputError
from dscore.core.limits import check_limit
from dscore.table.columns import Level

_TOKEN = re.compile(
    r"""\s*(?:
      (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?!\w)
    | (?P<word>[^\W\d][\w.]*)
    | (?P<name>`(?:[^`]|``)*`)
    | (?P<text>"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”)
    | (?P<sign>\*\*|<=|>=|==|!=|<>|&&|\|\||[-+*/%^=<>()\[\],&|!≤≥≠−×÷])
    )""",
    re.VERBOSE,
)
# Spreadsheets, R and Python each have their own spellings.
_SYNONYMS = {
    **{"**": "^", "==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "−": "-", "×": "*"},
    **{"÷": "/", "&": "and", "&&": "and", "|": "or", "||": "or", "!": "not", "[": "(", "]": ")"},
}
_KEYWORDS = ("and", "or", "not", "in")
_CONSTANTS = {"true": True, "false": False, "blank": None}
# A higher precedence binds more tightly. As in mathematics, -x ^ 2 is -(x ^ 2).
_COMPARISON, _UNARY_MINUS = 4, 7
_PRECEDENCE = {
    **{"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6, "^": 8},
    **dict.fromkeys(["=", "!=", "<", "<=", ">", ">=", "in", "not"], _COMPARISON),
}


@dataclass(frozen=True)
class Instruction:
    """Take `inputs` values off the stack, and put one on. "among" is the operator `in`."""

    action: Literal["constant", "column", "operator", "function", "among"]
    value: Any
    inputs: int = 0


@dataclass(frozen=True)
class _Token:
    kind: str
    value: Any
    position: int


def parse(expression: str) -> list[Instruction]:
    if not isinstance(expression, str) or not expression.strip():
        raise InputError("Write an expression, such as price / area or age >= 18.")
    check_limit("expression_length", len(expression))
    parser = _Parser(expression)
    parser.expression(0, 0)
    if parser.next.kind != "end":
        parser.fail("an operator such as +, > or 'and'")
    return parser.program


def columns_in(expression: str) -> list[str]:
    return list(dict.fromkeys(each.value for each in parse(expression) if each.action == "column"))


def clauses(condition: str, joined_by: Literal["and", "or"]) -> list[str]:
    """The parts of a condition such as `a and (b or c)`, which are here `a` and `(b or c)`."""
    depth, cuts = 0, {"and": list[int](), "or": list[int]()}
    tokens = _tokens(condition)
    for place, token in enumerate(tokens):
        if token.kind == "sign":
            depth += (token.value == "(") - (token.value == ")")
            if depth == 0 and token.value in cuts:
                cuts[token.value].append(place)
    if joined_by == "and" and cuts["or"]:  # `a and b or c` is a choice, not a list of demands
        return [condition]
    ends = pairwise([-1, *cuts[joined_by], len(tokens) - 1])
    return [condition[tokens[a + 1].position : tokens[b].position].strip() for a, b in ends]


def quote_name(name: str) -> str:
    """A column's name as an expression spells it."""
    is_word = re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in (*_KEYWORDS, *_CONSTANTS)
    return name if is_word else "`" + name.replace("`", "``") + "`"


def quote_value(value: Level) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return str(value).lower().removesuffix(".0")


class _Parser:
    """A precedence-climbing parser, which appends to `program` as it consumes `tokens`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _tokens(text)[::-1]
        self.program: list[Instruction] = []

    @property
    def next(self) -> _Token:
        return self.tokens[-1]

    def expression(self, weakest: int, depth: int) -> None:
        """An operand, then every operator that binds more strongly than `weakest`."""
        check_limit("expression_depth", depth)
        self._operand(depth)
        compared = False
        while self.next.kind == "sign" and _PRECEDENCE.get(self.next.value, 0) > weakest:
            sign = self.tokens.pop().value
            if compared and _PRECEDENCE[sign] == _COMPARISON:
                raise InputError("Make one comparison at a time, as in 1 < x and x < 5.")
            compared = _PRECEDENCE[sign] == _COMPARISON
            if sign in ("in", "not"):
                self._among(negated=sign == "not")
            else:
                # Powers group from the right, and so nest: 2 ^ 3 ^ 2 is 2 ^ (3 ^ 2).
                is_power = sign == "^"
                self.expression(_UNARY_MINUS if is_power else _PRECEDENCE[sign], depth + is_power)
                self.program.append(Instruction("operator", sign, 2))

    def fail(self, wanted: str) -> NoReturn:
        if self.next.kind == "end":
            raise InputError(f"The expression ends where it needs {wanted}.")
        rest = self.text[self.next.position :].strip()[:30]
        hint = " Put a name with spaces in `backticks`." * (self.next.kind in ("word", "number"))
        raise InputError(f"The expression needs {wanted} before: {rest}.{hint}")

    def _operand(self, depth: int) -> None:
        if self._take("("):
            self.expression(0, depth + 1)
            self._expect(")")
        elif self.next.kind == "sign" and self.next.value in ("-", "+", "not"):
            sign = self.tokens.pop().value
            self.expression(_COMPARISON - 1 if sign == "not" else _UNARY_MINUS, depth + 1)
            self.program.append(Instruction("function", sign, 1))
        elif self.next.kind in ("number", "text", "constant"):
            self.program.append(Instruction("constant", self.tokens.pop().value))
        elif self.next.kind not in ("word", "name"):
            self.fail("a column, a number or a text")
        elif (token := self.tokens.pop()).kind == "word" and self._take("("):
            self._call(token.value.lower(), depth)
        else:
            self.program.append(Instruction("column", token.value))

    def _call(self, name: str, depth: int) -> None:
        inputs = 0
        while not self._take(")"):
            if inputs and not self._take(","):
                self.fail("a comma or ')'")
            self.expression(0, depth + 1)
            inputs += 1
        self.program.append(Instruction("function", name, inputs))

    def _among(self, negated: bool) -> None:
        if negated:
            self._expect("in")
        self._expect("(")
        values: list[Any] = []
        while not values or self._take(","):
            negative = self._take("-")
            if self.next.kind not in (("number",) if negative else ("number", "text", "constant")):
                self.fail('a number or a "text" in quotes')
            values.append(-self.tokens.pop().value if negative else self.tokens.pop().value)
        self._expect(")")
        self.program.append(Instruction("among", values, 1))
        if negated:
            self.program.append(Instruction("function", "not", 1))

    def _take(self, sign: str) -> bool:
        found = self.next.kind == "sign" and self.next.value == sign
        if found:
            self.tokens.pop()
        return found

    def _expect(self, sign: str) -> None:
        if not self._take(sign):
            self.fail(f"'{sign}'")


def _tokens(text: str) -> list[_Token]:
    # A spreadsheet's formula starts with "=".
    position = text.index("=") + 1 if text.lstrip().startswith("=") else 0
    tokens = []
    while text[position:].strip():
        found = _TOKEN.match(text, position)
        if found is None or found.lastgroup is None or re.search("[\ud800-\udfff]", found[0]):
            rest = text[position:].strip()[:30].encode(errors="replace").decode()
            raise InputError(
                f"The expression cannot be read from: {rest}. Close every quote, and put a name "
                "with spaces or signs in `backticks`."
            )
        tokens.append(_Token(*_kind_and_value(found.lastgroup, found[found.lastgroup]), position))
        position = found.end()
    return [*tokens, _Token("end", None, position)]


def _kind_and_value(kind: str, text: str) -> tuple[str, Any]:
    if kind == "number":
        return kind, float(text)
    if kind in ("name", "text"):
        return kind, text[1:-1].replace(2 * text[-1], text[-1])
    if kind == "sign" or text.lower() in _KEYWORDS:
        return "sign", _SYNONYMS.get(text, text.lower())
    return ("constant", _CONSTANTS[text.lower()]) if text.lower() in _CONSTANTS else (kind, text)
