import subprocess
import sys

import pytest

from tests.conftest import ROOT

# A fresh process, since other tests leave kernels loaded in this one.
CHECK = """
import gc
from dscore.ui.navigation import PAGES
from dscore.ui.warm_up import warm_up
from tests.pages.driving import open_app, workspace_on

def loaded():
    kernels = [each for each in gc.get_objects() if type(each).__name__ == "CPUDispatcher"]
    return {f"{k.__name__}{signature}" for k in kernels for signature in k.signatures}

warm_up()
warm = loaded()
assert warm
for page in PAGES:
    open_app(page, workspace_on("ab_test"))
assert loaded() == warm, loaded() - warm
"""


@pytest.mark.thorough
def test_no_page_opens_on_a_kernel_that_the_warm_up_missed():
    subprocess.run([sys.executable, "-c", CHECK], cwd=ROOT, check=True)
