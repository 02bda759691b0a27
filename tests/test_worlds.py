import json
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import pixels_of

import seedscape as ss
from seedscape.basics.colour import srgb, to_bytes
from seedscape.growth.worlds.lands import navigable_sea


@pytest.mark.parametrize("seed", range(5))
def test_ports_are_on_the_open_coast_and_outside_each_others_zones(seed):
    world = ss.grow("classic", seed=seed)
    cells = np.array([port.cell for port in world.ports])
    ocean = navigable_sea(world.sea, wrap=True)
    for column, row in cells:
        assert not world.sea[row, column]
        assert (
            ocean[max(row - 1, 0) : row + 2]
            .take([column - 1, column, column + 1], 1, mode="wrap")
            .any()
        )
    gaps = np.abs(cells[:, None] - cells)
    distances = np.minimum(gaps[..., 0], 256 - gaps[..., 0]) + gaps[..., 1]
    assert distances[~np.eye(len(cells), dtype=bool)].min() > 5
    assert not world.tracks[world.sea & ~ocean].any()


def test_factions_settle_in_three_waves():
    ports = ss.grow("classic", seed=3).ports
    assert [port.wave for port in ports] == sorted(port.wave for port in ports)
    founded = Counter((port.wave, port.faction) for port in ports)
    assert [max(founded[wave, faction] for faction in range(7)) for wave in range(3)] == [15, 7, 3]
    assert len({port.name for port in ports}) == len(ports)


def test_a_pond_is_not_navigable_but_a_sea_across_the_seam_is():
    sea = np.array([[1, 0, 1, 0, 1, 1]] * 2, bool)
    assert navigable_sea(sea, wrap=True)[0].tolist() == [1, 0, 0, 0, 1, 1]
    assert navigable_sea(sea, wrap=False)[0].tolist() == [0, 0, 0, 0, 1, 1]


def test_a_wrapped_world_has_no_seam():
    height = ss.grow("classic").height
    assert (
        np.abs(height[:, 0] - height[:, -1]).mean() < 2 * np.abs(height[:, 1] - height[:, 0]).mean()
    )


def test_too_many_ports_are_refused():
    with pytest.raises(ss.SeedscapeError, match="10,000"):
        ss.grow("classic", set={"ports.first_wave": 5000})


def test_its_files_hold_what_was_grown(tmp_path):
    world = ss.grow("classic")
    world.save(tmp_path / "a.json", tmp_path / "a.npz")
    with np.load(tmp_path / "a.npz") as arrays:
        assert np.array_equal(arrays["sea"], ~np.isnan(arrays["water"]))
        assert arrays["wrap"] and arrays["sea"].mean() == pytest.approx(0.62, abs=0.01)
    saved = json.loads((tmp_path / "a.json").read_text())
    assert [tuple(port["cell"]) for port in saved["ports"]] == [port.cell for port in world.ports]


def test_the_map_shows_every_faction_and_its_names():
    world = ss.grow("classic")
    chart = ss.chart(world)
    texts = {element.text for element in ElementTree.fromstring(chart.svg).iter()}
    assert len(texts & {port.name for port in world.ports}) > len(world.ports) * 0.7
    picture = pixels_of(chart.encode(".png"))[..., :3]
    for faction in world.factions:
        assert (picture[:1800] == to_bytes(srgb(faction.colour))).all(-1).sum() > 300
    # The legend's names are drawn, which needs the font.
    assert (picture[1890:1925, 80:200].sum(-1) < 300).sum() > 100
