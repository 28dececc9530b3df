"""Emitters, and the canvas's painting of what they scatter."""

import pygame
import pytest
from pygame import FRect

from scenes.engine.canvas import Canvas
from scenes.engine.effects import Caption, Confetti, Effects
from scenes.engine.particles import CONFETTI, EMBERS, SPARKS, Particles
from scenes.engine.theme import LEAF, PAPER, ROSA

SIZE = (320, 180)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_a_burst_throws_its_pieces_at_once_and_they_all_end():
    particles = Particles()
    particles.burst(SPARKS, (640, 360), 50)
    assert len(particles) == 50
    assert particles.update(SPARKS.life[1])
    assert len(particles) == 0
    assert not particles.update(0.1)


@pytest.mark.parametrize("dt", [1 / 64, 0.25, 0.75])
def test_pouring_throws_as_many_at_any_frame_rate(dt):
    particles = Particles()
    particles.pour(CONFETTI._replace(life=(9, 9)), FRect(0, 0, 100, 0), 40, 1)
    for _ in range(round(2 / dt)):
        particles.update(dt)
    assert len(particles) == 40


def test_every_frame_with_particles_is_painted_as_it_would_be_from_nothing():
    canvas = Canvas(SIZE)
    window = pygame.Surface(SIZE, 0, 32)
    particles = Particles()
    counts = []
    for frame in range(40):
        if frame in (2, 25):
            particles.burst(SPARKS, (20 + 20 * frame, 300), 60)
            particles.pour(EMBERS, lambda: (900, 500), 50, 0.2)

        def draw(canvas, frame=frame):
            canvas.box(canvas.bounds.inflate(20, 20), LEAF, 0)
            canvas.box(FRect(20 * frame, 250, 200, 200), PAPER)
            particles.draw(canvas)
            canvas.box(FRect(100, 10 * (frame // 3), 300, 300), ROSA, alpha=0.5)

        particles.update(0.1)
        counts.append(len(particles))
        draw(canvas)
        canvas.paint(window)
        assert pixels(window) == pixels(canvas.capture(draw))
    assert counts[0] == counts[20] == counts[-1] == 0 < counts[3]


def test_confetti_falls_in_front_of_what_is_drawn_before_it():
    canvas = Canvas(SIZE)
    effects = Effects()
    effects.add(Confetti(600))
    for _ in range(15):
        effects.update(0.1)

    def draw(canvas):
        canvas.box(canvas.bounds.inflate(20, 20), LEAF, 0)
        effects.draw(canvas)

    assert pygame.mask.from_threshold(canvas.capture(draw), ROSA, (9, 9, 9)).count() > 20


def test_a_caption_takes_the_place_of_one_on_the_same_spot():
    effects = Effects()
    for at, words in (((1, 1), "a"), ((2, 2), "b"), ((1, 1), "c")):
        effects.add(Caption(at, words))
    assert [caption.words for caption in effects.running] == ["b", "c"]
