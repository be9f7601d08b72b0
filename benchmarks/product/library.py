"""Every catalog entry, on its first example with its costly options at their defaults."""

import time
import tracemalloc
from functools import cache

from benchmarks.product.tables import grown
from dscore import InputError
from dscore.pool import reporting
from dscore.recipe.call import defaults
from dscore.recipe.catalog import FUNCTIONS
from tests.examples import EXAMPLES

_COST_OPTIONS = {"resamples", "trees", "refits", "features", "settings"}
_PATIENCE = 20  # seconds, after which the work is cancelled as the page's button would
_table = cache(grown)


class _Cancelled(Exception):
    pass


def time_entries(shapes, only=None):
    print(f"\n| Entry (seconds) | {' | '.join(shapes)} | time, 1M / 100k | memory, 1M / 100k |")
    print("|---" * (len(shapes) + 3) + "|")
    for name in only or FUNCTIONS:
        example = next(e for e in EXAMPLES if e.function is FUNCTIONS[name])
        _time(example, "1k")  # loads the kernels
        times = {shape: _time(example, shape) for shape in shapes}
        growth = ["", ""]
        if example.samples and all(isinstance(times.get(s), float) for s in ("100k", "1M")):
            growth[0] = f"{times['1M'] / times['100k']:.1f}x"
            if times["1M"] < 5:
                growth[1] = f"{_peak(example, '1M') / _peak(example, '100k'):.1f}x"
        cells = [f"{t:.3f}" if isinstance(t, float) else t for t in times.values()]
        print(f"| {' | '.join([name, *cells, *growth])} |", flush=True)


def _run(example, shape):
    reset = _COST_OPTIONS & defaults(example.function).keys()
    options = {name: value for name, value in example.options.items() if name not in reset}
    tables = [_table(sample, shape, seed) for seed, sample in enumerate(example.samples, 20)]
    start = time.perf_counter()

    def watch(_):
        if time.perf_counter() - start > _PATIENCE:
            raise _Cancelled

    with reporting(watch):
        example.function(*tables, **options)
    return time.perf_counter() - start


def _time(example, shape):
    try:
        first = _run(example, shape)
        return min(first, _run(example, shape)) if first < 0.5 else first
    except InputError:
        return "refused"
    except _Cancelled:
        return f"> {_PATIENCE}"


def _peak(example, shape):
    """What NumPy and Numba allocate. Arrow's buffers are not traced."""
    tracemalloc.start()
    _run(example, shape)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
