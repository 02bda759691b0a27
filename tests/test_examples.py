import json
import runpy
import sys

import numpy as np
import pygame
from helpers import ROOT, pixels_of, python

import seedscape as ss

EXAMPLES = ROOT / "examples"
SMALL = {"land.cells": 129}


def test_the_parallax_scene_starts_as_the_flat_picture_and_scrolls(tmp_path, monkeypatch):
    backdrop = ss.paint("savanna", height=90, layers=True, frames=2, set=SMALL)
    backdrop.save(tmp_path / "river.json")
    example = runpy.run_path(EXAMPLES / "parallax.py")
    scene, screen = example["Backdrop"](tmp_path / "river.json"), pygame.Surface((160, 90))

    def seen(milliseconds):
        scene.draw(screen, milliseconds)
        return pygame.surfarray.array3d(screen).swapaxes(0, 1)

    flat = backdrop.pixels[0, ..., :3]
    assert np.array_equal(seen(0), flat)
    # Two loops later the foreground has moved by the whole speed, and the sky has not.
    assert np.array_equal(seen(2560)[-5:], np.roll(flat, -102, 1)[-5:])
    assert not np.array_equal(seen(2560), np.roll(flat, -102, 1))

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(sys, "argv", ["parallax.py", str(tmp_path / "river.json")])
    monkeypatch.setattr(pygame, "SCALED", 0)  # The dummy screen cannot scale.
    monkeypatch.setattr(
        pygame.display, "flip", lambda: pygame.event.post(pygame.Event(pygame.QUIT))
    )
    example["main"]()
    assert pygame.surfarray.array3d(pygame.display.get_surface()).std() > 20
    pygame.quit()


def test_the_best_trade_is_a_good_that_the_port_makes(tmp_path):
    ss.grow("archipelago", set={"land.cells": 128}).save(tmp_path / "world.json")
    first, *_, last = json.loads((tmp_path / "world.json").read_bytes())["ports"]
    ran = python(EXAMPLES / "best_trade.py", tmp_path / "world.json", first["name"], last["name"])
    best = max(first["goods"], key=lambda good: last["prices"][good] / first["prices"][good])
    assert ran.stdout.startswith(f"{first['name']} to {last['name']}: buy {best} at")
    assert len(ran.stdout.splitlines()) == 2


def test_plain_three_js_shows_a_site_s_land_and_water(page, tmp_path):
    ss.model("savanna", instancing=True, detail="low", set=SMALL).save(tmp_path / "site.glb")
    folders = (tmp_path, EXAMPLES / "engines", ROOT / "web/node_modules")

    def serve(route):
        name = route.request.url.split("/", 3)[3]
        route.fulfill(path=next(each / name for each in folders if (each / name).is_file()))

    page.route("**/*", serve)
    page.goto("http://localhost/three.html")
    red, green, blue, _ = np.moveaxis(
        pixels_of(page.locator("canvas").screenshot()).astype(int), -1, 0
    )
    assert (green > blue + 30).mean() > 0.2
    assert ((blue > red + 30) & (red < 150)).sum() > 150
