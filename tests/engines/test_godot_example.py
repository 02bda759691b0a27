from argparse import Namespace

import godot_check
from godot_project import COMPATIBILITY, screen_prefix


def test_the_example_script_moves_models_and_hides_no_part(tmp_path):
    given = Namespace(
        presets=["oak"],
        seed=1,
        detail="high",
        renderer=COMPATIBILITY,
        godot=" ".join([*screen_prefix(), "godot"]),
    )
    assert godot_check.check(tmp_path / "project", given)
