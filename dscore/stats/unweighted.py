"""The decorator for an analysis that counts every row the same."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar, cast

from dscore.stats.weights import ignored_weight_cautions

Analysis = TypeVar("Analysis", bound=Callable[..., Any])


def unweighted(function: Analysis) -> Analysis:
    """Add a caution to the result when a column of the table is marked as the weight."""

    @wraps(function)
    def analysis(*tables: Any, **options: Any) -> Any:
        result = function(*tables, **options)
        data: Any = tables[0] if tables else options.get("data")
        cautions = ignored_weight_cautions(data)
        if not cautions or cautions[0] in result.cautions:
            return result
        return replace(result, cautions=(*result.cautions, *cautions))

    return cast(Analysis, analysis)
