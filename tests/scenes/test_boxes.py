"""The layout layer, on pages and lists that are made at random from a seed."""

from functools import partial
from itertools import combinations
from random import Random

import pytest
from pygame import FRect

from scenes.engine.canvas import Canvas
from scenes.engine.inputs import DIRECTIONS, Command
from scenes.ui.layout import Column, Grid, Panel, Picture, Row, Text
from scenes.ui.page import Page
from scenes.ui.scrolling import LongList, Scroller
from scenes.ui.widgets import Button, Switch


def some_words(random):
    return " ".join("m" * random.randint(1, 9) for _ in range(random.randint(1, 7)))


def some_box(random, depth=3):
    if not depth or random.random() < 0.15:
        action = partial(float, random.random())
        return random.choice(
            [
                Text(some_words(random), grow=random.randint(0, 2)),
                Picture((random.randint(5, 60), random.randint(5, 150)), lambda canvas, rect: None),
                Button(some_words(random), action, grow=random.randint(0, 1)),
                Switch(f"{random.random():.4f}", True, print, some_words(random)),
            ]
        )
    children = [some_box(random, depth - 1) for _ in range(random.randint(1, 4))]
    grow = random.randint(0, 1)
    return random.choice(
        [
            Row(*children, align=random.choice(["left", "centre", "right"]), fill=random.random() < 0.5, grow=grow),
            Column(*children, centred=random.random() < 0.5, grow=grow),
            Grid(children, random.randint(1, 4), grow=grow),
            Panel(Column(*children), grow=grow),
        ]
    )


def open_page(driver, make_content):
    class Made(Page):
        def content(self):
            return make_content()

    driver.context.open(Made)
    return driver.top


def is_in_view(page):
    view, rect = page.scroller.rect, page.focused.rect
    is_scrolled = any(box is page.focused for box in page.scroller.walk())
    return not is_scrolled or view.inflate(2, 2).contains(rect.move_to(h=min(rect.h, view.h)))


@pytest.mark.parametrize("is_large", [False, True])
def test_no_box_overlaps_another_or_sticks_out_of_its_parent(is_large):
    canvas = Canvas((1280, 720))
    canvas.set_legibility(is_large, False)
    for seed in range(60):
        random = Random(seed)
        root, width = some_box(random), random.uniform(400, 1200)
        root.place(canvas, FRect(0, 0, width, root.height(canvas, width)))
        for box in root.walk():
            assert box.rect.h >= box.height(canvas, box.rect.w) - 0.5, seed
            assert all(box.rect.inflate(1, 1).contains(child.rect) for child in box.children), seed
            for one, other in combinations(box.children, 2):
                assert not one.rect.inflate(-1, -1).colliderect(other.rect), seed
            if isinstance(box, Text):
                lines = canvas.wrap(box.words, box._style, box.rect.w)
                assert max(canvas.width_of(line, box._style) for line in lines) <= box.rect.w + 1, seed


def test_arrows_alone_reach_every_widget_and_scroll_it_into_view(driver):
    for seed in range(25):
        page = open_page(driver, lambda seed=seed: some_box(Random(seed)))
        seen, waiting = {page.focused}, [page.focused]
        while waiting:
            start = waiting.pop()
            for arrow in DIRECTIONS:
                page.focus_on(start)
                for _ in range(100):  # An arrow may first scroll through whatever has no widget.
                    offset = page.scroller.offset
                    page.handle(Command(arrow))
                    if page.focused is not start or page.scroller.offset == offset:
                        break
                assert page.focused is start or is_in_view(page), seed
                if page.focused not in seen:
                    seen.add(page.focused)
                    waiting.append(page.focused)
        assert seen == set(page.widgets), seed
        page.back()


@pytest.mark.parametrize("count", [1, 7, 25, 300, 100_000])
def test_a_long_lists_ends_fit_its_view_and_it_makes_few_rows(count):
    canvas, view = Canvas((1280, 720)), FRect(0, 100, 500, 400)
    for seed in range(10):
        made = {}

        def row(index, seed=seed, made=made):
            made[index] = Picture((10, Random(f"{seed} {index}").randint(30, 90)), lambda canvas, rect: None)
            return made[index]

        scroller = Scroller(LongList(count, row), 0)
        scroller.place(canvas, view)
        assert made[0].rect.top == pytest.approx(view.top, abs=0.1)
        scroller.offset = scroller.hidden
        scroller.place(canvas, view)
        bottom = made[count - 1].rect.bottom
        assert bottom == pytest.approx(view.bottom, abs=0.1) if scroller.hidden else bottom <= view.bottom + 0.5
        assert len(made) < 40


def test_the_down_arrow_goes_through_every_row_of_a_long_list(driver):
    def row(index):
        return Button(str(index), partial(float, index), face=Text(some_words(Random(index)) * 3))

    page = open_page(driver, lambda: LongList(80, row))
    labels = []
    for _ in range(400):
        labels.append(page.focused.label)
        page.handle(Command("down"))
        assert page.focused.label == labels[-1] or is_in_view(page)
    assert list(dict.fromkeys(labels)) == [*map(str, range(80)), "Close"]
