"""Plays a level in the Phaser example, and checks its walks and its pictures."""

import numpy as np
from helpers import pixels_of
from level_walks import PUSH_FRAMES, SAMPLES, check_walks, colours_of, saved, walks
from pages import show

# The game is stepped by hand, a frame at a time, and its keys are pressed as a browser would.
WALK = """({ step, routes, bumps, pushFrames }) => {
    const { game, player } = level;
    game.loop.stop();
    level.speed = (60 * step) / player.scale;
    let time = game.loop.now;
    const walk = (x, y, frames) => {
        for (const [keyCode, held] of [[39, x > 0], [37, x < 0], [40, y > 0], [38, y < 0]]) {
            dispatchEvent(new KeyboardEvent(held ? "keydown" : "keyup", { keyCode }));
        }
        for (let frame = 0; frame < frames; frame++) game.headlessStep((time += 17), 1000 / 60);
    };
    const rest = () => (walk(0, 0, 2), [player.x, player.y]);
    const start = rest();
    const ends = routes.map((route) => {
        player.body.reset(...start);
        route.slice(1).forEach(([x, y], index) => {
            const [east, south] = [x - route[index][0], y - route[index][1]];
            walk(east, south, Math.hypot(east, south) / step);
        });
        return rest();
    });
    const stops = bumps.map(([, from, way]) => {
        player.body.reset(...from);
        walk(...way, pushFrames);
        return rest();
    });
    return [ends, stops];
}"""
DRAW = """([width, height, milliseconds]) => {
    const { game } = level;
    game.loop.stop();
    game.scale.setGameSize(width, height);
    level.player.setVisible(false);
    for (const { tilemapLayer } of level.map.layers) tilemapLayer.timeElapsed = 0;
    game.step(game.loop.now, milliseconds);
    return game.canvas.toDataURL();
}"""


def open_example(page, folder):
    show(page, "level.html", folder)
    page.wait_for_function("window.level")


def check_walking(tile_map, page, wanted=()):
    plan = walks(tile_map.level)
    routes, bumps = [*plan.routes.values()], [[*bump[:2], [*bump.way]] for bump in plan.bumps]
    given = {"step": plan.step, "routes": routes, "bumps": bumps, "pushFrames": PUSH_FRAMES}
    check_walks(plan, *page.evaluate(WALK, given), wanted)


def check_drawing(tile_map, page):
    tileset = tile_map.level.tileset
    height, width = np.multiply(tile_map.level.shape, tileset.tile).tolist()
    for frame, season in enumerate(tile_map.seasons.values()):
        url = page.evaluate(DRAW, [width, height, (frame + 0.5) * tileset.frame_milliseconds])
        shot = pixels_of(url)[..., :3]
        assert np.array_equal(shot, colours_of(season.level, frame)), season.name
        page.keyboard.press("Space")


def check_sample(name, page, folder):
    tile_map = saved(name, folder / "level.tmj")
    open_example(page, folder)
    check_walking(tile_map, page, SAMPLES[name][2])
    check_drawing(tile_map, page)
