"""The exact chance of a gap between two samples' CDFs, ties included.

By hand, as SciPy's exact test assumes that no values tie.
"""

import numpy as np

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.jit import kernel


@kernel
def ks_tail_chances(m: int, n: int, run_ends: Flags, gaps: Integers, both_ways: bool) -> Floats:
    """For each of `gaps`, in units of 1/(mn), the chance that the first CDF gets that far above.

    Dealing the sorted values to the two samples is a path from (0, 0) to (m, n). After each value,
    `met[i + 1]` is the share of paths with i in the first sample that have shown the gap. CDFs can
    be compared only where a run of tied values ends, which `run_ends` marks for each number dealt.
    Outside a band from `low` to `high` every path has shown it, so only the band is worked out.
    """
    chances = np.ones(len(gaps))
    for k in range(len(gaps)):
        met, fresh, low, high = np.ones(m + 3), np.ones(m + 3), 0, 0
        met[1] = 0.0
        for dealt in range(1, m + n + 1):
            low, high = max(low, dealt - n), min(high + 1, m)
            if run_ends[dealt]:
                high = min(high, (dealt * m + gaps[k] - 1) // (m + n))
                low = max(low, (dealt * m - gaps[k]) // (m + n) + 1) if both_ways else low
            if low > high or gaps[k] <= 0:
                break
            without, within, band = met[low:], met[low + 1 :], fresh[low + 1 :]
            share = 1 / dealt
            for i in range(high - low + 1):
                band[i] = ((low + i) * without[i] + (dealt - low - i) * within[i]) * share
            fresh[low] = fresh[high + 2] = 1.0
            met, fresh = fresh, met
        else:
            chances[k] = met[m + 1]
    return chances
