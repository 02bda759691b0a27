"""The rules of the game: where the ship is, and what she carries."""

from collections import Counter

from pygame import Vector2

import seedscape as ss

GOLD, HOLD = 200.0, 12  # at the start; and the crates that the ship can carry
CELLS_A_DAY = 8.0


class Captain:
    def __init__(self, world: ss.WorldData) -> None:
        self.world, self.gold, self.days = world, GOLD, 1.0
        self.cargo, self.paid = Counter[str](), dict[str, float]()
        self.port: ss.Port | None = world.ports[0]  # where the ship lies, or is bound
        self.at, self.heading = Vector2(*world.sail(self.port, self.port).points[0]), 90.0
        self.course: list[Vector2] = []

    def steer(self, goal: ss.Port | tuple[int, int]) -> None:
        course = self.world.sail((round(self.at.x), round(self.at.y)), goal)
        self.course = [Vector2(*point) for point in course.points]
        self.port = goal if isinstance(goal, ss.Port) else None

    def advance(self, cells: float) -> None:
        while self.course and cells > 0:
            leg = self.course[0] - self.at
            if leg.length() > 0.5:
                self.heading = leg.angle + 90
            self.at.move_towards_ip(self.course[0], cells)
            self.days += min(leg.length(), cells) / CELLS_A_DAY
            if (cells := cells - leg.length()) >= 0:
                self.course.pop(0)

    def buy(self, good: str) -> None:
        price, held = self.port.prices[good], self.cargo[good]
        if price <= self.gold and self.cargo.total() < HOLD:
            self.paid[good] = (self.paid.get(good, 0) * held + price) / (held + 1)
            self.gold -= price
            self.cargo[good] += 1

    def sell(self, good: str) -> None:
        self.gold += self.port.prices[good] * self.cargo.pop(good)

    def profit(self, port: ss.Port, *goods: str) -> float:
        """From selling these goods there, or else the whole cargo."""
        gains = ((port.prices[g] - self.paid[g]) * self.cargo[g] for g in goods or self.cargo)
        return sum(gains)
