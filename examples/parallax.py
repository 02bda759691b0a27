"""Scrolls a backdrop's layers in pygame-ce. Escape quits.

seedscape paint gravel-river --layers --frames 8 -o river.json
python parallax.py river.json
"""

import json
import sys
from pathlib import Path

import pygame

SPEED = 0.04  # pixels a millisecond, for the nearest layer


class Backdrop:
    def __init__(self, path: Path) -> None:
        sheet = json.loads(path.read_text(encoding="utf-8"))
        frames = list(sheet["frames"].values())
        self.frames = [pygame.Rect(*each["frame"].values()) for each in frames]
        self.duration = frames[0]["duration"]
        self.layers = [
            (pygame.image.load(path.with_name(layer["image"])), layer["scroll"])
            for layer in sheet["layers"]
        ]

    def draw(self, screen: pygame.Surface, milliseconds: int) -> None:
        frame = self.frames[milliseconds // self.duration % len(self.frames)]
        for image, scroll in self.layers:
            shift = int(milliseconds * SPEED * scroll) % frame.width
            screen.blit(image, (-shift, 0), frame)
            screen.blit(image, (frame.width - shift, 0), frame)


def main() -> None:
    pygame.init()
    backdrop, clock = Backdrop(Path(sys.argv[1])), pygame.Clock()
    screen = pygame.display.set_mode(backdrop.frames[0].size, pygame.SCALED | pygame.RESIZABLE)
    while not pygame.event.get(pygame.QUIT) and not pygame.key.get_pressed()[pygame.K_ESCAPE]:
        backdrop.draw(screen, pygame.time.get_ticks())
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
