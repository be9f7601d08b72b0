import numpy as np

from dscore.recipe.cache import Cache


def test_the_cache_is_bounded_in_bytes_and_drops_the_least_recently_used(monkeypatch):
    monkeypatch.setenv("DSCORE_MAX_CACHE_MB", "1")
    cache = Cache()
    for name in ("a", "b", "a", "c"):
        cache.remember(((), name), lambda: {"nested": [np.zeros(50_000)]})
    assert len(cache.remember(((), "too large"), lambda: np.zeros(200_000))) == 200_000
    assert [name for name in ("a", "b", "c", "too large") if ((), name) in cache] == ["a", "c"]


def test_forgetting_a_file_forgets_all_that_came_from_it():
    cache = Cache()
    keys = [(("mine",), "table"), (("other", "mine"), "drift"), (("other",), "table")]
    for key in keys:
        cache.remember(key, lambda: 1)
    cache.forget({"mine"})
    assert [key in cache for key in keys] == [False, False, True]
