"""A small game of sail and trade in pygame-ce: buy goods where they are made, and sell them afar.

python play.py [SEED]

Click the sea, a port or the little map to sail there. In port, click a good to trade it.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise

import pygame
from captain import HOLD, Captain
from panels import BRASS, GAIN, INK, LOSS, Panels
from pygame import Rect, Surface, Vector2

import seedscape as ss

WORLD = {"land.cells": 96, "ports.factions": 4, "ports.first_wave": 5, "towns": 12}
SCREEN, LITTLE_MAP = Rect(0, 0, 640, 360), Rect(538, 258, 96, 96)
FRAMES, FRAME_SECONDS, HEADINGS = 4, 0.25, 16
SPEED = 6.0  # cells a second
CLEAR_OF_SHIP = 44  # pixels: a name that is nearer is left off
FOAM = "#e8f6f8"


def surfaces(sprite: ss.Sprite) -> list[Surface]:
    return [pygame.image.frombytes(f.tobytes(), f.shape[1::-1], "RGBA") for f in sprite.pixels]


class Game:
    def __init__(self, screen: Surface, seed: str) -> None:
        self.screen, self.panels, self.seconds = screen, Panels(screen), 0.0
        self.world = world = ss.grow("archipelago", seed=seed, set=WORLD)
        self.captain, self.is_ashore = Captain(world), True
        # A harbour takes a moment to paint, so that is done while the ship is on its way.
        self.harbour = cache(partial(ThreadPoolExecutor(1).submit, self.paint_harbour))
        self.seas = surfaces(ss.paint(world, view="top-down", frames=FRAMES))
        self.tile = self.seas[0].width / world.sea.shape[1]
        self.little_map = pygame.transform.smoothscale(self.seas[0], LITTLE_MAP.size)
        ship = ss.paint("iberian-ship", headings=HEADINGS, height=46, outline=True)
        self.ships, self.keel, self.view = surfaces(ship), Vector2(ship.pivot), SCREEN.copy()
        self.wake: list[Vector2] = []

    def paint_harbour(self, port: ss.Port) -> list[Surface]:
        site = ss.visit(self.world, port)
        return surfaces(ss.paint(site, width=SCREEN.width, height=SCREEN.height, frames=FRAMES))

    def click(self, point: tuple[int, int]) -> None:
        if not self.is_ashore and LITTLE_MAP.collidepoint(point):
            self.steer((Vector2(point) - LITTLE_MAP.topleft) / self.little_scale, 4)
        elif action := self.panels.action_at(point):
            action()
        elif not self.is_ashore:
            self.steer((Vector2(point) + self.view.topleft) / self.tile, 1.5)

    def steer(self, place: Vector2, reach: float) -> None:
        """To the nearest port, if the place is on land or within so many cells of it."""
        cell = int(place.x), int(place.y)
        port = self.world.nearest_port(cell)
        is_port = self.world.biome_at(cell) != "sea" or Vector2(cell).distance_to(port.cell) < reach
        with suppress(ss.SeedscapeError):  # Land cuts some seas off.
            self.captain.steer(port if is_port else cell)

    def update(self, seconds: float) -> None:
        captain, self.seconds = self.captain, self.seconds + seconds
        self.wake = [*self.wake[-40:], captain.at.copy()]
        if captain.course:
            captain.advance(seconds * SPEED)
            self.is_ashore = bool(captain.port) and not captain.course
        if captain.port:
            self.harbour(captain.port)

    def draw(self) -> None:
        captain, frame = self.captain, int(self.seconds / FRAME_SECONDS) % FRAMES
        self.panels.buttons.clear()
        if self.is_ashore and self.harbour(captain.port).done():
            self.screen.blit(self.harbour(captain.port).result()[frame])
            self.draw_market(captain.port)
        else:
            self.draw_sea(self.seas[frame])
            self.draw_little_map()
        state = f"Day {captain.days:.0f}     {captain.gold:.0f} gold"
        self.panels.label(f"{state}     {captain.cargo.total()} of {HOLD} crates", topleft=(6, 6))

    def draw_sea(self, sea: Surface) -> None:
        captain, screen = self.captain, self.screen
        self.view.center = (captain.at + Vector2(0.5)) * self.tile
        self.view.clamp_ip(sea.get_rect())
        screen.blit(sea, (0, 0), self.view)
        for start, end in pairwise([*captain.course[::-1], captain.at]):
            for step in range(int(start.distance_to(end) * 2)):
                pygame.draw.circle(screen, BRASS, self.seen(start.move_towards(end, step / 2)), 1)
        for age, place in enumerate(self.wake[::-4]):
            for side in (-1, 1) if place != captain.at else ():
                apart = Vector2(side * (2 + age / 2), 0).rotate(captain.heading)
                screen.fill(FOAM, (self.seen(place) + apart, (3 - age // 4, 1)))
        for port in self.world.ports:
            gain = f"  {captain.profit(port):+.0f}" if captain.cargo else ""
            place, flag = self.seen(Vector2(port.cell)) - (0, 26), self.flag(port)
            if place.distance_to(self.seen(captain.at)) > CLEAR_OF_SHIP:
                steer = partial(captain.steer, port)
                self.panels.label(port.name + gain, steer, flag, midbottom=place)
        ship = self.ships[round(captain.heading / 360 * HEADINGS) % HEADINGS]
        screen.blit(ship, self.seen(captain.at) - self.keel + (0, int(self.seconds * 2) % 2))

    def draw_little_map(self) -> None:
        captain, screen = self.captain, self.screen
        self.panels.panel(LITTLE_MAP.inflate(6, 6))
        screen.blit(self.little_map, LITTLE_MAP)
        marks = [(port.cell, self.flag(port)) for port in self.world.ports]
        for cell, colour in [*marks, (captain.at, "white")]:
            place = Vector2(cell) * self.little_scale + LITTLE_MAP.topleft
            pygame.draw.circle(screen, INK, place, 3)
            pygame.draw.circle(screen, colour, place, 2)
        bound = f"Bound for {captain.port.name}" if captain.port and captain.course else ""
        hint = "Dropping anchor..." if self.is_ashore else bound or "Click a port or the sea"
        self.panels.label(hint, bottomleft=(6, SCREEN.bottom - 6))

    def draw_market(self, port: ss.Port) -> None:
        captain, realm = self.captain, self.world.realm_at(port.cell).realm
        self.panels.label(
            f"{port.name}, in {realm}", None, self.flag(port), topright=(SCREEN.right - 6, 6)
        )
        rows = [
            (f"Buy {good}", f"{port.prices[good]:.0f}", INK, partial(captain.buy, good))
            for good in port.goods
        ]
        for good, crates in captain.cargo.items():
            gain = captain.profit(port, good)
            ink = GAIN if gain > 0.5 else LOSS if gain < -0.5 else INK
            rows.append((f"Sell {crates} {good}", f"{gain:+.0f}", ink, partial(captain.sell, good)))
        box = self.panels.menu(rows, topleft=(6, 27))
        leave = partial(setattr, self, "is_ashore", False)
        self.panels.label("Set sail", leave, topleft=(box.left, box.bottom + 4))

    def flag(self, port: ss.Port) -> str:
        return self.world.factions[port.faction].colour

    @property
    def little_scale(self) -> float:
        return LITTLE_MAP.width / self.world.sea.shape[1]

    def seen(self, cell: Vector2) -> Vector2:
        return (cell + Vector2(0.5)) * self.tile - self.view.topleft

    def play_frame(self, seconds: float) -> bool:
        """Whether the player goes on."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT or getattr(event, "key", None) == pygame.K_ESCAPE:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.click(event.pos)
        self.update(seconds)
        self.draw()
        pygame.display.flip()
        return True


if __name__ == "__main__":
    print("Growing a world. The very first start is slow, while Seedscape compiles.")
    pygame.init()
    pygame.display.set_caption("Trader")
    window = pygame.display.set_mode(SCREEN.size, pygame.SCALED | pygame.RESIZABLE)
    game, clock = Game(window, sys.argv[1] if sys.argv[1:] else "8"), pygame.Clock()
    while game.play_frame(min(clock.tick(60) / 1000, 0.1)):
        pass
