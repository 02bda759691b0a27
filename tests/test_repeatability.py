import json
from dataclasses import replace

import numpy as np
import pytest
from fingerprints import STORED, differences, measures
from helpers import ROOT, mesh_of, python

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
    assert ran.returncode == 0, ran.stderr
    assert differences(json.loads(ran.stdout), json.loads(STORED.read_text())) == []


@pytest.mark.parametrize(
    ("move", "noticed"),
    [
        (lambda points: points + 0.0008, False),
        (lambda points: points + np.sin(points * 999) * 0.0008, False),
        (lambda points: points + (0, 0, 0.0012), True),
        (lambda points: points * 1.001, True),
        (lambda points: points * (-1, 1, 1), True),
    ],
)
def test_a_mesh_s_fingerprint_allows_a_millimetre_and_no_more(move, noticed):
    mesh = mesh_of("oak")
    wood, leaves = mesh.surfaces
    moved = replace(mesh, surfaces=(wood, replace(leaves, positions=move(leaves.positions))))
    assert bool(differences({"oak": measures(moved)}, {"oak": measures(mesh)})) == noticed
