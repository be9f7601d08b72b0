"""The analyses of the Distribution Correction page, and the step that keeps a correction."""

from collections.abc import Callable

import pandas as pd

from dscore.recipe.catalog.entry import Entry
from dscore.stats import shape
from dscore.views.shape.advice import advice_view, correction_words
from dscore.views.shape.diagnosis import normality_view
from dscore.views.shape.identifying import identification_view
from dscore.views.shape.sampling import sampling_view

ANALYSES = [
    Entry(shape.compare_corrections, advice_view, "Corrections compared"),
    Entry(shape.normality, normality_view, "Normality"),
    Entry(shape.identify, identification_view, "Distribution families"),
    Entry(shape.sampling_distribution, sampling_view, "Sampling explorer"),
]

STEPS: dict[Callable[..., pd.DataFrame], Callable[..., str]] = {
    shape.keep_correction: correction_words,
}
