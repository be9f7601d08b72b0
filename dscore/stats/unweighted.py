"""Every public analysis that cannot use weights says so, when a column is marked as the weight.

It is done once, for all public names, so that no analysis can forget.
"""

import copy
import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any

from dscore.stats.regression.specification import RegressionSettings
from dscore.stats.weights import ignored_weight_cautions


def declare_unweighted(public: dict[str, Any]) -> None:
    """Replace each such analysis among the package's names with one that adds the caution."""
    for name in public["__all__"]:
        if _ignores_weights(public[name]):
            public[name] = _saying_so(public[name])
            # In its own module too, so that it is one object however it is imported or pickled.
            setattr(inspect.getmodule(public[name]), name, public[name])


def _ignores_weights(function: object) -> bool:
    if not inspect.isfunction(function) or "weights" in function.__annotations__:
        return False
    if function.__annotations__.get("settings") == RegressionSettings | None:  # which hold them
        return False
    result = function.__annotations__.get("return")
    return is_dataclass(result) and any(each.name == "cautions" for each in fields(result))


def _saying_so(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def analysis(*tables: Any, **options: Any) -> Any:
        result = function(*tables, **options)
        data: Any = tables[0] if tables else options.get("data")
        cautions = ignored_weight_cautions(data)
        if not cautions or cautions[0] in result.cautions:
            return result
        result = copy.copy(result)  # it may be in the app's cache
        object.__setattr__(result, "cautions", (*result.cautions, *cautions))
        return result

    return analysis
