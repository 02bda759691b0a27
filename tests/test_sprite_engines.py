import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from helpers import ROOT, pixels_of

import seedscape as ss

SCRIPTS = {"phaser": "phaser/dist/phaser.min.js", "pixi": "pixi.js/dist/pixi.min.js"}
SKY, FOOT = (0xB0, 0xD0, 0xE0), (128, 150)


@pytest.fixture
def address(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_sheet_plays_its_wind_loop_with_the_foot_fixed(engine, page, address, tmp_path):
    oak = ss.paint("oak", frames=8)
    ss.sheet([ss.paint("daisy", frames=3), oak]).save(tmp_path / "trees.json")
    shutil.copy(ROOT / f"examples/engines/{engine}.html", tmp_path)
    shutil.copy(ROOT / "web/node_modules" / SCRIPTS[engine], tmp_path)
    page.context.set_offline(False)
    page.goto(f"{address}/{engine}.html")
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


def test_a_second_sheet_leaves_the_first_one_s_frames_alone_in_pixi(page, address, tmp_path):
    for name in ("oak", "pine"):
        ss.paint(name, frames=2).save(tmp_path / f"{name}.json")
    shutil.copy(ROOT / "web/node_modules" / SCRIPTS["pixi"], tmp_path)
    (tmp_path / "a.html").write_text(
        '<link rel="icon" href="data:,"><script src="pixi.min.js"></script>'
    )
    page.context.set_offline(False)
    page.goto(f"{address}/a.html")
    are_kept = page.evaluate("""async () => {
        const oak = await PIXI.Assets.load("oak.json");
        await PIXI.Assets.load("pine.json");
        return Object.entries(oak.textures).map(([key, own]) => PIXI.Texture.from(key) === own);
    }""")
    assert are_kept == [True, True]
