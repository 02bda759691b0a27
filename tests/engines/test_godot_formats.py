"""Our writers, against Godot's own readers."""

import numpy as np
import pytest

from seedscape.basics.writing import write_files
from seedscape.formats.godot.binary import BLOCK_SIZE
from seedscape.formats.godot.files import godot_files
from seedscape.formats.godot.records import Resource, SceneNode, Variant

ODD = 'it\'s "été" 木 \\n\n] [node ; # 🌳'
READ = """
func run():
    var scene = load(PATH).instantiate()
    var data = scene.get_meta("data")
    var names = scene.find_children("*").map(func(node): return str(scene.get_path_to(node)))
    scene.free()
    var bytes = data.get_meta("bytes")
    return {
        "names": names,
        "plain": data.get_meta("inner").get_meta("plain"),
        "place": data.get_meta("place").z,
        "last point": data.get_meta("points")[-1].y,
        "bytes": [bytes.size(), bytes[-1]],
    }
"""


@pytest.mark.parametrize("file", ["", "data.tres", "data.res"])
def test_godot_reads_back_each_kind_of_value(file, project):
    plain = [None, True, -3, 1 << 40, 0.25, ODD, {"key": [1, 2]}]
    values = {
        "metadata/inner": Resource("Resource", {"metadata/plain": plain}),
        "metadata/place": Variant("Vector3", (1, 2, -3.5)),
        "metadata/points": Variant("PackedVector3Array", np.arange(9).reshape(3, 3)),
        "metadata/bytes": bytes(BLOCK_SIZE) + b"\x07",
    }
    twins = [SceneNode('a."b"', "Node", {}, [SceneNode("木", "Node")])] * 2
    scene = SceneNode(ODD, "Node", {"metadata/data": Resource("Resource", values, file)}, twins)
    name = 'deep/it\'s "été" 100% #1.tscn'
    write_files(godot_files(project.folder / name, scene))
    assert project.run(READ, path=name) == {
        "names": ["a__b_", "a__b_/木", "a__b_2", "a__b_2/木"],
        "plain": plain,
        "place": -3.5,
        "last point": 7,
        "bytes": [BLOCK_SIZE + 1, 7],
    }
