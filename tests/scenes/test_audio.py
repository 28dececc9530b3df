import subprocess
import sys
import threading
import time
from itertools import pairwise, zip_longest

import pygame
import pytest

from game.core.files import SOUNDS
from scenes.engine import audio as module
from scenes.engine.audio import FANFARE_PEAK, FANFARES, MUSIC, MUSIC_PEAK, NAMES, TAKES, TENSE_MUSIC, Audio, files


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


def settle():
    """Wait for a change of music to end."""
    for thread in threading.enumerate():
        if thread.name == "music":
            thread.join(20)
            assert not thread.is_alive()


def music_volumes():
    """Return the volume of each level of tension that is sounding."""
    volumes = {0: pygame.mixer.music.get_volume()} if pygame.mixer.music.get_busy() else {}
    for level in TENSE_MUSIC:
        if sound := pygame.mixer.Channel(module._VOICES + level).get_sound():
            volumes[level] = sound.get_volume()
    return volumes


def use_everything(audio):
    audio.set_volumes(1, 1)
    for name in NAMES:
        audio.play(name)
    for level in (1, 2):
        audio.set_tension(level)
        settle()
    audio.set_tension(3)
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
    wanted = {file for name in NAMES for file in files(name)} | {MUSIC, *TENSE_MUSIC.values()}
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


@pytest.mark.parametrize(("step", "file"), [(0, 1), (5, 5), (9, 8)])
def test_the_step_picks_the_note_of_the_multiplier(channels, step, file):
    Audio().play("multiplier", step=step)
    assert channels()[0].sound.get_raw() == raw(f"multiplier-{file}.wav")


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


def test_each_level_of_tension_is_quicker_and_keeps_to_the_musics_share():
    Audio()
    tunes = [pygame.mixer.Sound(SOUNDS / file) for file in TENSE_MUSIC.values()]
    assert all(slower.get_length() > 1.1 * quicker.get_length() for slower, quicker in pairwise(tunes))
    assert all(0.05 < peak(samples(tune)[::3]) <= MUSIC_PEAK for tune in tunes)


def test_the_tension_picks_the_music_and_the_volume_governs_it():
    audio = Audio()
    audio.set_volumes(1, 0.5)
    for asked, level in ((2, 2), (9, 3), (-1, 0), (1, 1)):
        audio.set_tension(asked)
        settle()
        assert music_volumes() == {level: 0.5}
    audio.set_volumes(1, 0.25)
    assert music_volumes() == {1: 0.25}
    audio.set_volumes(1, 0)
    audio.set_tension(3)
    settle()
    assert music_volumes() == {}
    audio.set_volumes(1, 1)
    settle()
    assert music_volumes() == {3: 1}


def test_an_interrupted_change_has_no_gap_or_jump_and_keeps_to_the_musics_share(monkeypatch):
    audio = Audio()
    audio.set_volumes(1, 1)
    heard = [music_volumes()]

    def step(_seconds):
        heard.append(music_volumes())
        if level := {10: 3, 15: 1, 20: 2}.get(len(heard)):
            audio.set_tension(level)

    monkeypatch.setattr(module, "sleep", step)
    audio.set_tension(1)
    settle()
    assert heard[-1] == {2: 1}
    assert all(0.95 < sum(volumes.values()) <= 1 for volumes in heard)
    assert all(abs(a.get(n, 0) - b.get(n, 0)) < 0.05 for a, b in pairwise(heard) for n in range(4))


def test_a_new_level_takes_up_the_tune_where_the_last_one_was(monkeypatch):
    audio = Audio()
    audio.set_volumes(1, 1)
    quarter = pygame.mixer.Sound(SOUNDS / TENSE_MUSIC[1]).get_length() / 4
    for level, now in ((1, 0.0), (2, quarter)):
        monkeypatch.setattr(module, "monotonic", lambda now=now: now)
        audio.set_tension(level)
        settle()
    whole = raw(TENSE_MUSIC[2])
    split = len(whole) // 16 * 4
    is_rotated = pygame.mixer.Channel(module._VOICES + 2).get_sound().get_raw() == whole[split:] + whole[:split]
    assert is_rotated


def test_the_arcades_music_is_read_only_when_wanted_and_never_by_the_caller(monkeypatch):
    readers = []
    monkeypatch.setattr(module, "_read", lambda _path: readers.append(threading.current_thread().name))
    audio = Audio()
    audio.set_volumes(1, 1)
    audio.set_tension(0)
    settle()
    assert readers == []
    for _ in range(100):
        audio.set_tension(2)
        time.sleep(0.001)
    settle()
    assert readers == ["music"]


def test_closing_in_the_middle_of_a_change_leaves_nothing_running():
    audio = Audio()
    audio.set_volumes(1, 1)
    audio.set_tension(1)
    audio.close()
    assert "music" not in [thread.name for thread in threading.enumerate()]
    assert music_volumes() == {}


def test_changing_the_music_while_effects_end_does_not_hang():
    script = """
from scenes.engine.audio import Audio
audio = Audio()
for n in range(1500):
    audio.play("tap")
    sum(range(50_000))
    audio.set_volumes(1, n % 100 / 100)
    audio.set_tension(n // 200 % 4)
audio.close()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60, cwd=SOUNDS.parent)
