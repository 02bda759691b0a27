"""Words and buttons on scraps of parchment. They are laid out afresh in each frame."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface, Vector2

INK, PARCHMENT, BRASS, GAIN, LOSS = "#33241c", "#f3e4bf", "#dcb66a", "#23703a", "#a5352a"
FLAG, ROW = ((5, 4), (13, 8), (5, 12)), 17

Action = Callable[[], object]


class Panels:
    def __init__(self, screen: Surface) -> None:
        self.screen, self.font = screen, pygame.Font(None, 17)
        self.buttons: dict[str, tuple[Rect, Action]] = {}  # by their words

    def action_at(self, point: tuple[int, int]) -> Action | None:
        uppermost = reversed(self.buttons.values())
        return next((action for box, action in uppermost if box.collidepoint(point)), None)

    def label(self, words: str, action: Action | None = None, flag: str = "", **place) -> None:
        """`flag` is a colour, and `place` is as for a Rect, such as `topleft=(6, 6)`."""
        width = self.font.size(words)[0] + (22 if flag else 12)
        box = self.panel(Rect(0, 0, width, ROW).move_to(**place))
        if action:
            self._button(words, box.inflate(-4, -4), action)
        if flag:
            pygame.draw.polygon(self.screen, flag, [box.topleft + Vector2(at) for at in FLAG])
        self._write(words, INK, midright=(box.right - 6, box.centery + 1))

    def menu(self, rows: list[tuple[str, str, str, Action]], **place) -> Rect:
        """Each row has its words, a figure, that figure's ink, and its action."""
        box = self.panel(Rect(0, 0, 160, len(rows) * ROW + 8).move_to(**place))
        for index, (words, figure, ink, action) in enumerate(rows):
            row = Rect(box.x + 4, box.y + 4 + index * ROW, box.width - 8, ROW)
            self._button(words, row, action)
            self._write(words, INK, midleft=(row.left + 3, row.centery + 1))
            self._write(figure, ink, midright=(row.right - 3, row.centery + 1))
        return box

    def panel(self, box: Rect) -> Rect:
        for inset, colour in enumerate((INK, BRASS, PARCHMENT)):
            pygame.draw.rect(self.screen, colour, box.inflate(-2 * inset, -2 * inset), 0, 3 - inset)
        return box

    def _button(self, words: str, box: Rect, action: Action) -> None:
        self.buttons[words] = box, action
        if box.collidepoint(pygame.mouse.get_pos()):
            self.screen.fill(BRASS, box)

    def _write(self, words: str, ink: str, **place) -> None:
        text = self.font.render(words, True, ink)
        self.screen.blit(text, text.get_rect(**place))
