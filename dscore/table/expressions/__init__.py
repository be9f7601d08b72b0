"""A small formula language over columns. It has its own parser, so nothing else can be run."""

from dscore.table.expressions.evaluating import evaluate, holds
from dscore.table.expressions.parsing import parse, quote_name, quote_value

__all__ = ["evaluate", "holds", "parse", "quote_name", "quote_value"]
