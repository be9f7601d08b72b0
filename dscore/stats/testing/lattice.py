"""The exact chance of a gap between two samples' CDFs, ties included."""

import numpy as np

from dscore.arrays import Flags, Floats, Integers
from dscore.jit import kernel


@kernel
def gap_chances(m: int, n: int, run_ends: Flags, gaps: Integers, both_ways: bool) -> Floats:
    """For each of `gaps`, in units of 1/(mn), the chance that the first CDF leads by that much.

    Dealing the sorted values to the two samples is a path from (0, 0) to (m, n). `met[j]` is the
    share of paths to (i, j) that have shown the gap. CDFs can be compared only where a run of tied
    values ends, which `run_ends` marks for each number of values dealt.
    """
    chances = np.empty(len(gaps))
    for k in range(len(gaps)):
        met = np.zeros(n + 1)
        for i in range(m + 1):
            before = 0.0
            for j in range(n + 1):
                lead = abs(i * n - j * m) if both_ways else i * n - j * m
                share = 1 / max(1, i + j)
                shown = run_ends[i + j] and lead >= gaps[k]
                before = 1.0 if shown else i * share * met[j] + j * share * before
                met[j] = before
        chances[k] = met[n]
    return chances
