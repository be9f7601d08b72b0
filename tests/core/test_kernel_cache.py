import shutil
import subprocess
import sys

from tests.conftest import ROOT

CALLER = """
from dscore.core.jit import kernel
from dscore.piece import piece

@kernel
def caller():
    return piece()
"""
PIECE = "from dscore.core.jit import inlined\n@inlined\ndef piece():\n    return {}\n"
RUN = "from dscore.caller import caller; print(caller(), sum(caller.stats.cache_hits.values()))"


def test_a_kernel_is_cached_until_a_piece_in_another_file_changes(tmp_path):
    package = tmp_path / "dscore"
    shutil.copytree(ROOT / "dscore" / "core", package / "core")
    (package / "__init__.py").touch()
    (package / "caller.py").write_text(CALLER)

    def value_and_cache_hits(value):
        (package / "piece.py").write_text(PIECE.format(value))
        return subprocess.check_output([sys.executable, "-B", "-c", RUN], cwd=tmp_path).split()

    assert value_and_cache_hits(1) == [b"1", b"0"]
    assert value_and_cache_hits(1) == [b"1", b"1"]
    assert value_and_cache_hits(2) == [b"2", b"0"]
