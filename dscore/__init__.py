"""Exploratory statistics on pandas tables: honest about uncertainty, and fast."""

from dscore.errors import InputError as InputError
from dscore.learn.curves import *  # noqa: F403
from dscore.learn.selection import *  # noqa: F403
from dscore.learn.trees import *  # noqa: F403
from dscore.stats.describing import *  # noqa: F403
from dscore.stats.resampling import *  # noqa: F403
from dscore.stats.shape import *  # noqa: F403
from dscore.stats.testing import *  # noqa: F403
from dscore.table.reading import *  # noqa: F403
from dscore.table.samples import load_sample as load_sample
from dscore.table.steps import *  # noqa: F403

__version__ = "0.1.0"
