import numpy as np
import pytest
from pytest import approx

import dscore


def test_power_is_that_of_the_whole_size(from_r):
    plan = dscore.plan_means(difference=0.5)
    assert (plan.size, plan.total, plan.power) == (64, 128, approx(from_r["power_of_d"]))


def test_one_share_against_the_textbook_formula():
    expected = ((1.959964 * 0.5 + 0.841621 * 0.24**0.5) / 0.1) ** 2
    assert dscore.plan_proportions(
        baseline=0.5, difference=0.1, design="one_group"
    ).size == np.ceil(expected)


def test_the_drawn_areas_are_the_two_error_rates():
    drawn = dscore.plan_proportions(baseline=0.19, difference=0.005).distributions
    inside = (drawn.x >= drawn.acceptance_region[0]) & (drawn.x <= drawn.acceptance_region[1])
    assert np.trapezoid(drawn.null_density[inside], drawn.x[inside]) == approx(0.95, abs=0.002)
    assert np.trapezoid(drawn.effect_density[inside], drawn.x[inside]) == approx(0.2, abs=0.002)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"difference": 0.1, "size": 9},
        {"difference": 0},
        {"difference": 0.9},
        {"difference": 1e-9},
        {"size": 2},
        {"difference": 0.1, "alternative": "less"},
        {"difference": 0.1, "power": 0.01},
    ],
)
def test_impossible_plans(options):
    with pytest.raises(dscore.InputError):
        dscore.plan_proportions(baseline=0.5, **options)
