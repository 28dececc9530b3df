from itertools import pairwise, zip_longest

import pygame
import pytest

from game.core.files import SOUNDS
from scenes.engine import audio as module
from scenes.engine.audio import FANFARE_PEAK, FANFARES, MUSIC, MUSIC_PEAK, NAMES, TAKES, Audio, files


@pytest.fixture(autouse=True)
def mixer():
    yield
    pygame.mixer.quit()


@pytest.fixture
def channels(monkeypatch):
    """Channels on which nothing ever ends, and a clock that stands still."""
    made = {}

    class Channel:
        sound = queued = None
        volume = (1, 1)

        def play(self, sound):
            assert self.sound is None, "a sound was cut off"
            self.sound = sound

        def queue(self, sound):
            self.queued = sound

        def get_busy(self):
            return self.sound is not None

        def set_volume(self, left, right=None):
            self.volume = (left, left if right is None else right)

    monkeypatch.setattr(pygame.mixer, "Channel", lambda number: made.setdefault(number, Channel()))
    monkeypatch.setattr(module, "monotonic", lambda: 0.0)
    return lambda: [channel for channel in made.values() if channel.sound]


def samples(sound):
    return memoryview(sound.get_raw()).cast("h")


def peak(values):
    return max(max(values), -min(values)) / 32768


def raw(file):
    return pygame.mixer.Sound(SOUNDS / file).get_raw()


def use_everything(audio):
    audio.set_volumes(1, 1)
    for name in NAMES:
        audio.play(name)
    audio.set_volumes(0.5, 0)
    audio.set_volumes(0.5, 0.5)
    audio.close()


def test_with_no_device_the_game_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    audio = Audio()
    assert pygame.mixer.get_init() is None
    use_everything(audio)


@pytest.mark.parametrize("kept", [None, 0, 20, 44, 45, 4000, 6000])
def test_missing_and_truncated_files_do_no_harm(tmp_path, kept):
    if kept is not None:
        for path in SOUNDS.iterdir():
            (tmp_path / path.name).write_bytes(path.read_bytes()[:kept])
    use_everything(Audio(tmp_path))


@pytest.mark.parametrize("driver", ["dummy", "none"])
def test_an_unknown_name_raises_even_when_silent(monkeypatch, driver):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    with pytest.raises(ValueError, match="trumpet"):
        Audio().play("trumpet")


def test_every_name_has_its_files_and_every_file_a_name():
    wanted = {file for name in NAMES for file in files(name)} | {MUSIC}
    assert {path.name for path in SOUNDS.glob("[!.]*")} == wanted


@pytest.mark.parametrize("name", NAMES)
def test_files_are_audible_within_their_share_and_quiet_at_both_ends(name):
    Audio()
    for file in files(name):
        values = samples(pygame.mixer.Sound(SOUNDS / file))
        assert 0.05 < peak(values) <= FANFARE_PEAK, file
        assert peak(values[:2]) < 0.01, file
        assert peak(values[-64:]) < 0.001, file


def test_the_music_keeps_to_its_share_and_its_ends_meet():
    Audio()
    music = pygame.mixer.Sound(SOUNDS / MUSIC)
    values = samples(music)
    assert music.get_length() >= 45
    assert 0.05 < peak(values[::7]) <= MUSIC_PEAK
    assert all(abs(values[side] - values[side - 2]) < 50 for side in (0, 1))


@pytest.mark.parametrize("name", TAKES)
def test_takes_vary_without_repeats_and_alike_in_every_run(channels, name):
    def takes():
        audio = Audio()
        for _ in range(10):
            audio.play(name)
            (channel,) = channels()
            yield channel.sound.get_raw()
            channel.sound = None

    first = list(takes())
    assert all(one != other for one, other in pairwise(first))
    assert list(takes()) == first


@pytest.mark.parametrize(("step", "file"), [(0, "run-1.wav"), (7, "run-7.wav"), (13, "run-12.wav")])
def test_the_step_picks_the_note_of_a_run(channels, step, file):
    Audio().play("run", step=step)
    assert channels()[0].sound.get_raw() == raw(file)


def test_panning_is_gentle(channels):
    audio = Audio()
    for pan in (-1, 0, 5):
        audio.play("count", pan)
    assert [channel.volume for channel in channels()] == [(1, 0.5), (1, 1), (0.5, 1)]


def test_a_pile_up_neither_clips_nor_cuts_off_a_fanfare(channels):
    audio = Audio()
    for name in ["rich"] * 5 + ["win"] + ["place", "clear"] * 25:
        audio.play(name)
    parts = [[abs(value) * max(channel.volume) for value in samples(channel.sound)[:90000]] for channel in channels()]
    assert max(map(sum, zip_longest(*parts, fillvalue=0))) / 32768 + MUSIC_PEAK < 1
    assert [channel.volume for channel in channels() if channel.sound.get_raw().endswith(raw("win.ogg"))] == [(1, 1)]


def test_the_cues_of_one_busy_move_are_all_heard(channels):
    audio = Audio()
    for name in ("place", "run", "payoff", "clear"):
        audio.play(name)
    assert [channel.volume for channel in channels()] == [(1, 1)] * 4


def test_a_second_fanfare_waits_for_the_first(channels):
    audio = Audio()
    for name in FANFARES[:2]:
        audio.play(name)
    (channel,) = channels()
    assert [channel.sound.get_raw(), channel.queued.get_raw()] == [raw(f"{name}.ogg") for name in FANFARES[:2]]


def test_the_music_plays_only_above_zero():
    audio = Audio()
    for volume in (0, 0.4, 0, 1):
        audio.set_volumes(1, volume)
        assert pygame.mixer.music.get_busy() == (volume > 0)


def test_nothing_sounds_after_closing():
    audio = Audio()
    audio.set_volumes(1, 1)
    audio.play("capote")
    audio.play("win")
    audio.close()
    use_everything(audio)
    assert not pygame.mixer.get_busy()
    assert not pygame.mixer.music.get_busy()
