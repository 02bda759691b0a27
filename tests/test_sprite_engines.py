import shutil

import numpy as np
import pytest
from helpers import ROOT, pixels_of
from pages import show

import seedscape as ss

PIXI = ROOT / "web/node_modules/pixi.js/dist/pixi.min.js"
SKY, FOOT = (0xB0, 0xD0, 0xE0), (128, 150)


@pytest.mark.parametrize("engine", ["phaser", "pixi"])
def test_a_sheet_plays_its_wind_loop_with_the_foot_fixed(engine, page, tmp_path):
    oak = ss.paint("oak", frames=8)
    ss.sheet([ss.paint("daisy", frames=3), oak]).save(tmp_path / "trees.json")
    shutil.copy(PIXI, tmp_path)
    show(page, f"{engine}.html", tmp_path)
    page.wait_for_function("window.tree")
    page.wait_for_timeout(200)

    # Whatever is on the screen must be one of the frames, pixel for pixel, on the same spot.
    frames = np.where(oak.pixels[..., 3:] > 0, oak.pixels[..., :3], SKY)
    left, top = FOOT[0] - oak.pivot[0], FOOT[1] - oak.pivot[1]
    clip = {"x": left, "y": top, "width": frames.shape[2], "height": frames.shape[1]}
    seen = set()
    for _ in range(200):
        shot = pixels_of(page.screenshot(clip=clip))[..., :3]
        matches = np.flatnonzero((frames == shot).all((1, 2, 3)))
        assert len(matches)
        seen.update(matches)
        if len(seen) == 8:
            break
    assert len(seen) == 8


def test_a_second_sheet_leaves_the_first_one_s_frames_alone_in_pixi(page, tmp_path):
    for name in ("oak", "pine"):
        ss.paint(name, frames=2).save(tmp_path / f"{name}.json")
    shutil.copy(PIXI, tmp_path)
    (tmp_path / "a.html").write_text(
        '<link rel="icon" href="data:,"><script src="pixi.min.js"></script>'
    )
    show(page, "a.html", tmp_path)
    are_kept = page.evaluate("""async () => {
        const oak = await PIXI.Assets.load("oak.json");
        await PIXI.Assets.load("pine.json");
        return Object.entries(oak.textures).map(([key, own]) => PIXI.Texture.from(key) === own);
    }""")
    assert are_kept == [True, True]
