import json
import runpy
import sys

import numpy as np
import pygame
from helpers import assert_valid_gltf, pixels_of, python
from pages import EXAMPLES, make_files_for, show

import seedscape as ss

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


def channels_of(page):
    return np.moveaxis(pixels_of(page.locator("canvas").screenshot()).astype(int), -1, 0)[:3]


def test_plain_three_js_shows_a_site_and_its_compressed_twin_alike(page, tmp_path):
    site, path, pictures, sizes = ss.grow("savanna", set=SMALL), tmp_path / "site.glb", [], []
    for compress in (False, True):
        ss.model(site, instancing=True, detail="low", compress=compress).save(path)
        show(page, "three.html", tmp_path)
        pictures.append(channels_of(page))
        sizes.append(path.stat().st_size)
    assert_valid_gltf([path])
    assert sizes[1] < sizes[0] / 2.5
    assert np.abs(pictures[1] - pictures[0]).mean() < 0.5
    red, green, blue = pictures[0]
    assert (green > blue + 30).mean() > 0.2
    assert ((blue > red + 30) & (red < 150)).sum() > 150


def test_the_forest_page_draws_few_triangles_and_moving_water(page, tmp_path):
    make_files_for("forest.html", tmp_path, "land.cells=129")
    show(page, "forest.html", tmp_path)
    page.wait_for_function("window.renderer")
    assert 200_000 < page.evaluate("renderer.info.render.triangles") < 2_500_000
    first, second = channels_of(page), channels_of(page)
    red, green, blue = first
    assert (green > blue + 15).mean() > 0.3
    assert (first != second).any(0)[blue > red + 30].mean() > 0.2


def test_the_side_scroller_turns_the_year_and_scrolls(page, tmp_path):
    make_files_for("seasons.html", tmp_path, "land.cells=129")
    page.set_viewport_size({"width": 640, "height": 400})
    show(page, "seasons.html", tmp_path)
    page.wait_for_function("window.meadow")
    for season, is_snowy in ((1, False), (2, False), (3, True)):
        page.keyboard.press("Space", delay=100)
        page.wait_for_function(f"meadow.season == {season}")
        assert (channels_of(page)[2, -60:].mean() > 150) == is_snowy
    page.keyboard.down("ArrowRight")
    page.wait_for_function("meadow.layers.at(-2).image.x < meadow.layers[0].image.x - 20")


def test_the_trader_buys_sails_docks_and_sells_at_a_profit(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.syspath_prepend(EXAMPLES / "trader")
    example = runpy.run_path(EXAMPLES / "trader/play.py")
    pygame.init()
    screen = pygame.display.set_mode(example["SCREEN"].size)
    game = example["Game"](screen, "8")
    captain, world = game.captain, game.world

    def click(point):
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=1))
        assert game.play_frame(0.1)

    def press(words):
        click(game.panels.buttons[words][0].center)

    def harbour_view():
        game.harbour(captain.port).result()
        game.play_frame(0.1)
        return pygame.surfarray.array3d(screen).astype(int)

    home, first_view, gold = captain.port, harbour_view(), captain.gold
    good = min(home.goods, key=home.prices.get)
    market = max(world.ports, key=lambda port: port.prices[good])
    press(f"Buy {good}")
    press(f"Buy {good}")
    press("Set sail")
    click(example["LITTLE_MAP"].topleft + (np.array(market.cell) + 0.5) * game.little_scale)
    assert captain.port == market and not game.is_ashore
    while captain.course:
        game.play_frame(0.1)
        assert world.biome_at((round(captain.at.x), round(captain.at.y))) == "sea"
    assert game.is_ashore and np.abs(harbour_view() - first_view).mean() > 20
    press(f"Sell 2 {good}")
    gain = (market.prices[good] - home.prices[good]) * 2
    assert gain > 0 and abs(captain.gold - gold - gain) < 1e-6 and not captain.cargo
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert not game.play_frame(0.1)
    pygame.quit()
