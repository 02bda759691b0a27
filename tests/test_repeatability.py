import json

import numpy as np
import pytest
from fingerprints import STORED
from helpers import ROOT, python

# Every optional instruction set that this NumPy would use on this machine.
CPU_FEATURES = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))


@pytest.mark.parametrize(
    "environment",
    [
        {"PYTHONHASHSEED": "1"},
        {
            "PYTHONHASHSEED": "2",
            "NPY_DISABLE_CPU_FEATURES": CPU_FEATURES,
            "NUMBA_CPU_NAME": "generic",
        },
    ],
    ids=["as it is", "other hashes, plain CPU"],
)
def test_results_match_the_stored_fingerprints(environment):
    ran = python(ROOT / "tests/fingerprints.py", **environment)
    assert json.loads(ran.stdout or "null") == json.loads(STORED.read_text()), ran.stderr
