"""Random walks through the studio, against a model of the steps that were accepted.

`SEEDSCAPE_WALKS=30 pytest tests/studio -k lost` takes more of them.
"""

import os
from contextlib import ExitStack
from itertools import count
from typing import NamedTuple

import pytest
from studio_user import (
    dropped,
    enter,
    hills,
    land_columns,
    message,
    new_user,
    reloaded,
    remarks,
    reopened,
    value_of,
)
from studios import open_tab, press, running_studio, settled

from seedscape.basics.chance import Stream

WALKS = int(os.environ.get("SEEDSCAPE_WALKS", "1"))
# How often each move is made in a walk.
MOVES = {
    "edit": 4,
    "refusal": 3,
    "burst": 3,
    "drop": 3,
    "broken_drop": 1,
    "undo": 8,
    "redo": 5,
    "reload": 1,
    "hasty_reload": 1,
    "restart": 2,
    "change_tab": 2,
}
# Out of range, not a number, and in range but too few to grow.
REFUSED = [("land.facing", 999), ("land.facing", ""), ("land.cells", 5), ("land.size", 0.5)]
SITE = 'kind = "site"\nlife.on = false\nland = { heightmap = "a.npy", size = 60 }'


class State(NamedTuple):
    seed: int
    facing: int
    columns: int  # of the heightmap


class Model:
    """Every accepted step stays. Undo leads to the step that an edit was made on."""

    def __init__(self, first):
        self.steps, self.parents, self.at, self.undone = [first], [None], 0, []

    @property
    def state(self):
        return self.steps[self.at]

    def accept(self, **change):
        self.steps.append(self.state._replace(**change))
        self.parents.append(self.at)
        self.at, self.undone = len(self.steps) - 1, []

    def undo(self):
        self.undone.append(self.at)
        self.at = self.parents[self.at]

    def redo(self):
        self.at = self.undone.pop()


class Walk:
    def __init__(self, browser, folder, seed, stack):
        self.stream, self.folder, self.numbers = Stream(seed, "walk"), folder, count(25)
        hills(folder / "a.npy", 24)
        (folder / "site.toml").write_text(SITE)
        self.server = stack.enter_context(ExitStack())
        self.studio = self.server.enter_context(running_studio(folder / "site.toml"))
        self.page = stack.enter_context(new_user(browser, self.studio, width=920, height=400))
        self.other = None
        self.model = Model(State(1, 180, 24))

    def one_of(self, choices):
        return choices[self.stream.integers(len(choices), 1)[0]]

    def edit(self):
        name, number = self.one_of(["seed", "facing"]), next(self.numbers)
        enter(self.page, "sites.seed" if name == "seed" else "sites.land.facing", number)
        self.model.accept(**{name: number})

    def refusal(self):
        name, text = self.one_of(REFUSED)
        enter(self.page, f"sites.{name}", text)

    def burst(self):
        """With no wait for the server in between."""
        for _ in range(2):
            self.one_of([self.edit, self.refusal])()
        self.edit()
        if self.one_of([True, False]):
            self.undo()

    def drop(self):
        name, columns = self.one_of(["a.npy", "b.npy"]), next(self.numbers)
        dropped(self.page, hills(self.folder / "drops" / name, columns))
        self.model.accept(columns=columns)

    def broken_drop(self):
        path = hills(self.folder / "drops" / self.one_of(["a.npy", "b.npy"]), 30)
        path.write_bytes(path.read_bytes()[:300])
        assert path.name in message(dropped(self.page, path))

    def undo(self):
        if self.model.at:
            self.page.keyboard.press("Control+z")
            self.model.undo()

    def redo(self):
        self.page.keyboard.press("Control+Shift+z")
        if self.model.undone:
            self.model.redo()

    def reload(self):
        reloaded(self.page)

    def hasty_reload(self):
        self.edit()
        self.refusal()
        reloaded(self.page)

    def restart(self):
        self.server.close()
        if self.one_of([True, False]):
            self.edit()
            assert "has stopped" in message(settled(self.page))
        source = self.one_of([[], [self.folder / "site.toml"]])
        self.studio = self.server.enter_context(running_studio(*source, port=self.studio.port))
        reopened(self.page, self.studio)
        if self.other:
            reopened(self.other, self.studio)

    def change_tab(self):
        other = self.other or open_tab(self.page.context, self.studio.address)
        self.page, self.other = other, self.page
        self.page.bring_to_front()
        # At once, whether or not this tab has heard of the other's edits.
        self.edit()

    def shown(self):
        page = settled(self.page)
        assert remarks(page) == ""
        seed, facing = (int(value_of(page, f"sites.{name}")) for name in ("seed", "land.facing"))
        return State(seed, facing, land_columns(page))

    def listed(self):
        """What each step in the History list brings back, but the first preset."""
        for order in range(len(self.model.steps)):
            steps = press(self.page, "History").locator(".steps button")
            steps.nth(steps.count() - 2 - order).click()
            yield self.shown()


@pytest.mark.parametrize("seed", range(WALKS))
def test_no_accepted_step_is_ever_lost(browser, tmp_path, seed):
    with ExitStack() as stack:
        walk = Walk(browser, tmp_path, seed, stack)
        moves = [move for move, times in MOVES.items() for _ in range(times)]
        moves.sort(key=lambda _: walk.stream.between(0, 1))
        moves = ["edit", "drop", "edit", *moves]
        for index, move in enumerate(moves):
            getattr(walk, move)()
            assert walk.shown() == walk.model.state, moves[: index + 1]
        steps = press(reloaded(walk.page), "History").locator(".steps button").count()
        assert steps == len(walk.model.steps) + 1
        press(walk.page, "Close")
        assert list(walk.listed()) == walk.model.steps
