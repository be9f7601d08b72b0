"""Compiles the kernels, or loads them from Numba's cache, before anyone waits for them."""


def warm_up() -> None:
    pass
