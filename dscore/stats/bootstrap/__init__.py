"""The bootstrap, and the engine behind every resampled number.

It is written by hand because SciPy builds every resample in memory, and BCa's jackknife too, and
cannot draw clusters or strata."""
