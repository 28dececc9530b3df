"""Every screen, in both languages, both sizes of text and four shapes of window, with the longest names."""

import pkgutil
import secrets
from collections import defaultdict
from contextlib import closing, contextmanager
from importlib import import_module
from itertools import islice, product
from random import Random
from unittest.mock import patch

import pytest

import scenes
from game.core.phrases import LANGUAGES
from game.household.profiles import Profile
from game.records.settings import SettingsFile
from game.records.setup import LONGEST_NAME
from scenes.engine import pictures
from scenes.engine.theme import LABEL
from scenes.table.scene import TableScene
from scenes.ui.avatars import avatars
from scenes.ui.layout import Picture
from scenes.ui.page import Page
from tools.driver import fresh_start, waiting_for_bots
from tools.legibility import text_faults
from tools.tours import all_tours

TOURS = all_tours()
WINDOWS = ((1280, 960), (1280, 800), (1680, 720), (1280, 720))
SURNAMES = " Maximiliana de Habsburgo-Lorena y Wittelsbach"

reached = {}
"""The kinds of scene at which each tour has stopped, so that none is walked twice in one run."""


@contextmanager
def long_names():
    shown_name = Profile.shown_name
    avatars.cache_clear()
    with patch.object(Profile, "shown_name", lambda *given: (shown_name(*given) + SURNAMES)[:LONGEST_NAME].strip()):
        yield
    avatars.cache_clear()


def faults_in_every_form(driver):
    """Return each fault of the screen that is showing, with the forms that have it, and leave the screen as it was."""
    context = driver.context
    pixels, before = context.canvas.pixels, context.settings
    faults = defaultdict(list)
    pages = [(page, page._focus, page.scroller.offset) for page in context.stack.scenes if isinstance(page, Page)]
    # All the windows have one scale, so the same pictures serve them all.
    with patch.object(pictures.PictureCache, "fit"), patch.object(SettingsFile, "save", return_value=None):
        with long_names():
            for window, language, is_large in product(WINDOWS, LANGUAGES, (False, True)):
                context.canvas.resize(window)
                context.change(language=language, large_text=is_large)
                context.refresh()
                for fault in text_faults(driver):
                    faults[fault].append(f"{window[0]}x{window[1]} {language}{' large' * is_large}")
        context.canvas.resize(pixels)
        context.change(language=before.language, large_text=before.large_text)
        context.refresh()
    for page, focus, offset in pages:
        page.scroll(offset - page.scroller.offset)
        page._focus = focus
    driver.app.repaint()
    return faults


def pages_and_scenes(driver):
    """Return the scenes on the stack, and any panel that is part of a table."""
    scenes = driver.context.stack.scenes
    guides = [scene.guide for scene in scenes if isinstance(scene, TableScene)]
    return [*scenes, *(part for guide in guides for part in vars(guide).values() if isinstance(part, Page))]


def walk(tour, most=None, inspect=faults_in_every_form):
    """Return a tour's faults, one to a line. Its ids and deals are the same every time.

    It goes in Spanish, the longer language, for words that a page keeps.
    """
    kinds, lines = set(), []
    rng = Random(0)
    with (
        patch.multiple(secrets, token_hex=lambda size=32: rng.randbytes(size).hex(), randbelow=rng.randrange),
        fresh_start(WINDOWS[-1], 0.25, "es") as driver,
        waiting_for_bots(),
        closing(TOURS[tour](driver)) as stops,
    ):
        pictures.cached.fit((3840, 2160))  # So that four windows' backdrops don't push the cards out.
        for stop in islice(stops, most):
            kinds.update(map(type, pages_and_scenes(driver)))
            lines += [f"{stop}: {fault} ({forms[0]}, of {len(forms)})" for fault, forms in inspect(driver).items()]
    assert kinds
    if most is None:
        reached[tour] = kinds
    return "\n".join(lines)


def kinds_of(base):
    return {each for kind in base.__subclasses__() for each in (kind, *kinds_of(kind))}


def test_the_first_screens_of_a_tour_have_no_faulty_text():
    assert not (faults := walk("table_sheets", 2)), faults


@pytest.mark.slow
@pytest.mark.parametrize("tour", TOURS)
def test_no_screen_has_faulty_text(tour):
    assert not (faults := walk(tour)), faults


@pytest.mark.slow
def test_every_page_is_on_a_tour():
    for module in pkgutil.walk_packages(scenes.__path__, "scenes."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    for tour in TOURS.keys() - reached.keys():
        walk(tour, inspect=lambda driver: {})
    seen = {base for kinds in reached.values() for kind in kinds for base in kind.__mro__}
    assert not {kind for kind in kinds_of(Page) - seen if kind.__module__.startswith("scenes.")}


def test_faults_are_found_in_the_forms_that_have_them(driver):
    def draw(canvas, rect):
        canvas.text("upper", rect.center, LABEL)
        canvas.text("lower", rect.move(0, 17).center, LABEL)
        canvas.text("astray", (-100, 100), LABEL)

    class Faulty(Page):
        def content(self):
            return Picture((100, 100), draw)

    driver.context.open(Faulty)
    faults = faults_in_every_form(driver)
    assert {fault: len(forms) for fault, forms in faults.items()} == {
        "'upper' overlaps 'lower'": 8,
        "'astray' is off the window": 12,
    }
