"""Every name that the syllables can make, held against published lists of offensive words."""

import codecs
import json
import re
from importlib.metadata import distribution
from itertools import product

import pytest

import seedscape as ss
from seedscape.growth.worlds import names
from seedscape.growth.worlds.names import LAP_STRIDE, Namer, is_struck, usual_sounds
from seedscape.recipes.culture import USUAL_CULTURES
from seedscape.recipes.world import MOST_FACTIONS

SOUNDS = [usual_sounds(culture) for culture in USUAL_CULTURES]
TONGUES = [
    [" ".join(part) for part in (each.starts, each.middles, each.endings)] for each in SOUNDS
]
SPARE_STARTS = [" ".join(each.spare_starts) for each in SOUNDS]
# Listed words that our names hold harmlessly, as "Koralia" holds the first. Model-labelled.
HARMLESS = set(
    """oral aranha arian bbw fat gae gai god herp heshe hore kum len loin lust malak mams moloz nad
    nads rum shiz sigara tasak tit uzi""".split()  # noqa: SIM905
)


def possible_names(starts_of_tongues):
    """Those with up to two middles; and of longer ones, the beginnings and the ends."""
    made = set()
    for tongue, lap in product(range(len(TONGUES)), range(-(-MOST_FACTIONS // len(TONGUES)))):
        starts, middles = starts_of_tongues[tongue].lower().split(), TONGUES[tongue][1].split()
        endings = TONGUES[(tongue + lap * LAP_STRIDE) % len(TONGUES)][2].split()
        for count in range(3):
            made.update(map("".join, product(starts, *[middles] * count, endings)))
        made.update(map("".join, product(starts, *[middles] * 3, endings[:1])))
        made.update(map("".join, product(starts[:1], *[middles] * 3, endings)))
    return made


@pytest.fixture(scope="module")
def ordinary():
    return possible_names([tongue[0] for tongue in TONGUES])


@pytest.fixture(scope="module")
def allowed(ordinary):
    return {name for name in ordinary | possible_names(SPARE_STARTS) if not is_struck(name)}


@pytest.fixture(scope="module")
def lists():
    """Words by language."""
    folder = distribution("glin-profanity").locate_file("glin_profanity/data/dictionaries")
    words = {
        path.stem: json.loads(path.read_bytes())["words"]
        for path in folder.glob("*.json")
        if path.stem != "globalWhitelist"
    }
    more = distribution("better-profanity").locate_file("better_profanity/profanity_wordlist.txt")
    words["english"] += more.read_text(encoding="utf-8").splitlines()
    assert len(words) > 20 and len(words["english"]) > 1000
    return {key: {re.sub("[ -]", "", word.lower()) for word in each} for key, each in words.items()}


def test_no_name_is_or_begins_with_a_listed_word_of_any_language(allowed, lists):
    beginnings = {name[:length] for name in allowed for length in range(5, 13)}
    assert (allowed | beginnings) & set().union(*lists.values()) <= HARMLESS


def test_no_name_holds_a_listed_english_word(allowed, lists):
    everything = "\n".join(allowed)
    held = {word for word in lists["english"] if word.isalpha() and word in everything}
    assert {word for word in held if len(word) > 2} <= HARMLESS


def test_each_struck_spelling_can_be_made(ordinary):
    everything = "\n".join(ordinary)
    for pattern in codecs.decode(names.STRUCK, "rot13").split():
        assert re.search(pattern, everything, re.MULTILINE), pattern


def test_a_stand_in_can_be_no_ordinary_name(ordinary):
    spares = tuple(" ".join(SPARE_STARTS).lower().split())
    assert not any(name.startswith(spares) for name in ordinary)


@pytest.mark.parametrize("seed", range(4))
def test_striking_a_name_changes_no_other(seed, monkeypatch):
    def drawn():
        namer = Namer(ss.World(seed=seed), [])
        return [namer.name(index % MOST_FACTIONS, "port", index) for index in range(2500)]

    clean = drawn()
    monkeypatch.setattr(names, "is_struck", lambda name: False)
    raw = drawn()
    assert len(set(clean)) == len(clean) and not any(map(is_struck, clean))
    assert any(map(is_struck, raw))
    assert all(old == new or is_struck(old) for old, new in zip(raw, clean, strict=True))


def test_no_faction_s_name_is_a_slur(lists):
    world = ss.grow("continents", seed=18, set={"land.cells": 128, "ports.first_wave": 2})
    assert not {each.name.lower() for each in world.factions} & lists["english"]
