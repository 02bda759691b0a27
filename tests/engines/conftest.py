import pytest
from godot_project import GodotProject


@pytest.fixture
def project(tmp_path):
    """A new Godot project with default settings. A run fails on any error or warning."""
    return GodotProject(tmp_path / "project").create()
