import subprocess
import sys
import threading
from itertools import islice, pairwise, product, zip_longest

import numpy as np
import pygame
import pytest

from game.core.files import SOUNDS
from scenes.engine import audio as module
from scenes.engine import music, recording
from scenes.engine.audio import FANFARES, MUSIC_FOLDER, NAMES, STEPS, TAKES, Audio, files
from scenes.engine.mixer import FANFARE_PEAK, MUSIC_CHANNELS, MUSIC_PEAK, RATE, read_sound
from scenes.engine.music import RACE_LEVELS, TENSE_MUSIC, Crossfader
from scenes.engine.playlist import BASE, BLOCK, LAYERS, PIECES, Playlist
from scenes.engine.recording import OVERLAP, SECTION, Recording

MUSIC = SOUNDS / MUSIC_FOLDER


@pytest.fixture(autouse=True)
def mixer():
    yield
    if Audio._latest:
        Audio._latest.close()
    pygame.mixer.quit()


@pytest.fixture
def crossfader():
    Audio()
    return Crossfader(MUSIC, Playlist(MUSIC, 0))


@pytest.fixture
def settled(monkeypatch):
    """Return a function that waits until the music's thread has reached a level and a volume."""
    reached = [None]
    change = threading.Condition()
    step = Crossfader.step

    def watch(self, level, volume):
        wait = step(self, level, volume)
        with change:
            reached[0] = (level, volume) if wait is None or wait > 0.1 else None
            change.notify_all()
        return wait

    def wait_for(level, volume):
        with change:
            assert change.wait_for(lambda: reached[0] == (level, volume), 30)
        return music_volumes()

    monkeypatch.setattr(Crossfader, "step", watch)
    return wait_for


@pytest.fixture
def reads(monkeypatch):
    """Return a list that gains the thread's name and the path of each music file that is decoded."""
    seen = []

    def read(path):
        seen.append((threading.current_thread().name, path))
        return read_sound(path)

    monkeypatch.setattr(recording, "read_sound", read)
    return seen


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


def settle(crossfader, level, volume=1):
    """Step through a change of music."""
    for _ in range(40):
        crossfader.step(level, volume)


def music_volumes():
    """Return the volume of each level of tension that is sounding."""
    channels = enumerate(map(pygame.mixer.Channel, MUSIC_CHANNELS))
    return {level: channel.get_volume() for level, channel in channels if channel.get_busy()}


def whole(folder):
    loop = Recording(folder)
    return loop.read(0, loop.length) / 32768


def use_everything(audio):
    audio.set_volumes(1, 1)
    audio.set_closeness(1)
    for name in NAMES:
        audio.play(name)
    for level in (1, 2, 3):
        audio.set_tension(level)
    audio.set_silenced(True)
    audio.set_silenced(False)
    audio.set_volumes(0.5, 0)
    audio.set_volumes(0.5, 0.5)
    audio.close()


def test_with_no_device_the_game_is_silent(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    audio = Audio()
    assert pygame.mixer.get_init() is None
    use_everything(audio)


@pytest.mark.parametrize("kept", [None, 0, 20, 44, 45, 4000, 6000])
def test_missing_and_truncated_files_do_no_harm(tmp_path, kept):
    if kept is not None:
        for path in SOUNDS.rglob("*.*"):
            copy = tmp_path / path.relative_to(SOUNDS)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes()[:kept])
    audio = Audio(tmp_path)
    playlist = Playlist(tmp_path / MUSIC_FOLDER, 0)
    playlist.closeness = 1
    assert [block.shape for block in islice(playlist.blocks, 4)] == [(BLOCK, 2)] * 4
    crossfader = Crossfader(tmp_path / MUSIC_FOLDER, playlist)
    for level in range(4):
        settle(crossfader, level)
        assert music_volumes() == {level: 1}
    use_everything(audio)


@pytest.mark.parametrize("driver", ["dummy", "none"])
def test_an_unknown_name_raises_even_when_silent(monkeypatch, driver):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    with pytest.raises(ValueError, match="trumpet"):
        Audio().play("trumpet")


def test_every_name_has_its_files_and_every_file_a_name():
    wanted = {file for name in NAMES for file in files(name)} | {MUSIC_FOLDER}
    assert {path.name for path in SOUNDS.glob("[!.]*")} == wanted
    parts = {MUSIC / piece / part for piece in PIECES for part in (BASE, *LAYERS)}
    assert {path.parent for path in MUSIC.rglob("*.ogg")} == parts | {MUSIC / name for name in TENSE_MUSIC.values()}


@pytest.mark.parametrize("name", NAMES)
def test_files_are_audible_within_their_share_and_quiet_at_both_ends(name):
    Audio()
    for file in files(name):
        values = samples(pygame.mixer.Sound(SOUNDS / file))
        assert 0.05 < peak(values) <= FANFARE_PEAK, file
        assert peak(values[:2]) < 0.01, file
        assert peak(values[-64:]) < 0.001, file


@pytest.mark.slow
@pytest.mark.parametrize("piece", PIECES)
def test_a_piece_keeps_to_the_musics_share_with_any_of_its_layers_and_is_quiet_at_both_ends(piece):
    Audio()
    base, *layers = (whole(MUSIC / piece / part) for part in (BASE, *LAYERS))
    assert len(base) >= 90 * RATE
    assert all(len(layer) == len(base) and layer.std() > base.std() / 3 for layer in layers)
    for first, second in product((0, 1), repeat=2):
        mixed = np.abs(base + first * layers[0] + second * layers[1])
        assert 0.05 < mixed.max() <= MUSIC_PEAK
        assert max(mixed[:64].max(), mixed[-64:].max()) < 0.001


def test_a_recording_reads_alike_in_any_steps_and_fades_over_its_joins():
    Audio()
    folder = MUSIC / TENSE_MUSIC[1]
    loop = Recording(folder)
    last, first, second = (pygame.sndarray.array(read_sound(sorted(folder.iterdir())[n])) for n in (-1, 0, 1))
    for join, before, after in ((SECTION, first, second), (loop.length, last, first)):
        read = loop.read(join - 100, 3000)
        assert np.array_equal(read, np.concatenate([loop.read(join - 100 + at, 300) for at in range(0, 3000, 300)]))
        assert np.array_equal(read[:101], before[-OVERLAP - 100 : -OVERLAP + 1])
        assert np.array_equal(read[99 + OVERLAP :], after[OVERLAP - 1 : 2900])


@pytest.mark.parametrize("first", range(len(PIECES)))
def test_the_pieces_take_turns_with_a_breath_between(tmp_path, first):
    Audio()
    for piece in PIECES:
        (tmp_path / piece / BASE).mkdir(parents=True)
        (tmp_path / piece / BASE / "00.ogg").write_bytes((MUSIC / piece / BASE / "01.ogg").read_bytes())
    blocks = Playlist(tmp_path, first).blocks
    for piece in (PIECES * 3)[first : first + len(PIECES) + 1]:
        played = np.concatenate(list(islice(blocks, SECTION // BLOCK))) / 32768
        assert played.any()
        assert np.array_equal(played, whole(tmp_path / piece / BASE))
        assert not next(blocks).any()


def test_any_piece_may_open_a_launch(monkeypatch):
    firsts = set()
    monkeypatch.setattr(music, "Playlist", lambda _folder, first: firsts.add(first))
    for _ in range(100):
        music.Music(MUSIC).close()
    assert firsts == set(range(len(PIECES)))


@pytest.mark.parametrize(
    ("closeness", "gains"), [(-1, (0, 0)), (0.4, (0, 0)), (0.5, (0.5, 0)), (0.65, (1, 0)), (0.9, (1, 1)), (7, (1, 1))]
)
def test_the_closeness_brings_the_layers_in_and_out_in_step_with_the_piece(closeness, gains):
    Audio()
    playlist = Playlist(MUSIC, 0)
    base, *layers = (Recording(MUSIC / PIECES[0] / part) for part in (BASE, *LAYERS))
    playlist.closeness = closeness
    blocks = list(islice(playlist.blocks, 3))
    playlist.closeness = 0
    blocks += islice(playlist.blocks, 3)
    added = np.concatenate(blocks) - base.read(0, 6 * BLOCK)
    wanted = 0
    for gain, layer in zip(gains, layers, strict=True):
        ramp = np.interp(
            np.arange(6 * BLOCK) / BLOCK, range(7), [0, min(gain, 0.5), gain, gain, max(0, gain - 0.5), 0, 0]
        )
        wanted += layer.read(0, 6 * BLOCK) * ramp[:, None]
    assert np.abs(added - wanted).max() < 1


def test_only_the_layers_that_are_heard_are_decoded_and_never_by_the_caller(reads, settled):
    for closeness, parts in ((0, {BASE}), (1, {BASE, *LAYERS})):
        audio = Audio()
        settled(0, 0)
        reads.clear()
        audio.set_closeness(closeness)
        audio.set_volumes(1, 1)
        settled(0, 1)
        assert {(thread, path.parent.name) for thread, path in reads} == {("music", part) for part in parts}


@pytest.mark.parametrize("name", ["trick", "chain_end"])
def test_each_step_of_a_deed_is_longer_and_louder(name):
    Audio()
    steps = [pygame.sndarray.array(read_sound(SOUNDS / file)).astype(float) for file in files(name)]
    assert all(len(small) < len(big) and 1.5 * (small**2).sum() < (big**2).sum() for small, big in pairwise(steps))


def test_each_treat_that_fires_sounds_higher():
    Audio()
    notes = [pygame.sndarray.array(read_sound(SOUNDS / file))[:, 0] for file in files("treat_fires")]
    hertz = [np.abs(np.fft.rfft(note, RATE)).argmax() for note in notes]
    assert len(hertz) == STEPS["treat_fires"]
    assert all(higher > 1.05 * lower for lower, higher in pairwise(hertz))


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


def test_the_music_plays_only_above_zero(settled):
    audio = Audio()
    for volume in (0, 0.5, 0, 1):
        audio.set_volumes(1, volume)
        assert settled(0, volume) == ({0: volume} if volume else {})


def test_silencing_stops_the_music_and_it_returns_at_the_volume_set_meanwhile(settled):
    audio = Audio()
    audio.set_volumes(1, 1)
    settled(0, 1)
    audio.set_silenced(True)
    audio.set_volumes(1, 0.5)
    assert settled(0, 0) == {}
    audio.set_silenced(False)
    assert settled(0, 0.5) == {0: 0.5}


def test_silencing_mutes_the_effects_that_sound_and_starts_no_more(channels):
    audio = Audio()
    audio.play("win")
    audio.play("count")
    audio.set_silenced(True)
    audio.play("turn")
    assert [channel.volume for channel in channels()] == [(0, 0)] * 2
    audio.set_silenced(False)
    assert [channel.volume for channel in channels()] == [(1, 1)] * 2


def test_nothing_sounds_after_closing():
    audio = Audio()
    audio.set_volumes(1, 1)
    audio.play("capote")
    audio.play("win")
    audio.close()
    use_everything(audio)
    assert not pygame.mixer.get_busy()


@pytest.mark.parametrize("levels", [(1, 2, 3), RACE_LEVELS])
def test_each_level_of_tension_is_quicker_and_keeps_to_the_musics_share(levels):
    Audio()
    tunes = [whole(MUSIC / TENSE_MUSIC[level]) for level in levels]
    assert all(len(slower) > 1.1 * len(quicker) for slower, quicker in pairwise(tunes))
    assert all(0.05 < np.abs(tune).max() <= MUSIC_PEAK for tune in tunes)


@pytest.mark.slow
def test_the_tension_picks_the_music_and_the_volume_governs_it(settled):
    audio = Audio()
    audio.set_volumes(1, 0.5)
    for asked, level in ((2, 2), (9, 5), (-1, 0), (1, 1)):
        audio.set_tension(asked)
        assert settled(level, 0.5) == {level: 0.5}
    audio.set_volumes(1, 0.25)
    assert settled(1, 0.25) == {1: 0.25}
    audio.set_volumes(1, 0)
    audio.set_tension(3)
    assert settled(3, 0) == {}
    audio.set_volumes(1, 1)
    assert settled(3, 1) == {3: 1}


def test_an_interrupted_change_has_no_gap_or_jump_and_keeps_to_the_musics_share(crossfader):
    settle(crossfader, 0)
    heard = [music_volumes()]
    for level in [1] * 10 + [3] * 5 + [1] * 5 + [2] * 40:
        crossfader.step(level, 1)
        heard.append(music_volumes())
    assert heard[-1] == {2: 1}
    assert all(0.95 < sum(volumes.values()) <= 1 for volumes in heard)
    assert all(abs(a.get(n, 0) - b.get(n, 0)) < 0.05 for a, b in pairwise(heard) for n in range(4))


def test_a_new_level_takes_up_the_tune_where_the_last_one_was(crossfader, monkeypatch):
    first, second = (Recording(MUSIC / TENSE_MUSIC[level]) for level in (1, 2))
    for level, now in ((1, 0.0), (2, first.length / RATE / 4)):
        monkeypatch.setattr(music, "monotonic", lambda now=now: now)
        crossfader.step(level, 1)
    playing = pygame.sndarray.array(pygame.mixer.Channel(MUSIC_CHANNELS[2]).get_sound())
    assert np.array_equal(playing, second.read(second.length // 4, BLOCK).astype(np.int16))


def test_the_arcades_music_is_read_only_when_wanted_and_never_by_the_caller(reads, settled):
    audio = Audio()
    audio.set_volumes(1, 1)
    audio.set_tension(0)
    settled(0, 1)
    assert {path.parent.name for _, path in reads} == {BASE}
    audio.set_tension(2)
    settled(2, 1)
    assert {(thread, path.parent.name) for thread, path in reads} == {("music", BASE), ("music", TENSE_MUSIC[2])}


@pytest.mark.parametrize("end", [Audio.close, lambda _audio: Audio().close()])
def test_an_end_in_the_middle_of_a_change_leaves_nothing_running(end):
    audio = Audio()
    audio.set_volumes(1, 1)
    audio.set_tension(1)
    end(audio)
    assert "music" not in [thread.name for thread in threading.enumerate()]
    assert not (pygame.mixer.get_init() and music_volumes())


@pytest.mark.slow
def test_changing_the_music_while_effects_end_does_not_hang():
    script = """
from scenes.engine.audio import Audio
audio = Audio()
for n in range(1500):
    audio.play("tap")
    sum(range(50_000))
    audio.set_volumes(1, n % 100 / 100)
    audio.set_tension(n // 200 % 4)
    audio.set_closeness(n % 300 / 300)
audio.close()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60, cwd=SOUNDS.parent)


def test_quitting_pygame_stops_the_music_first():
    script = """
import threading, pygame
from scenes.engine.audio import Audio
Audio().set_volumes(1, 1)
pygame.quit()
assert threading.active_count() == 1
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60, cwd=SOUNDS.parent)
