"""Records the real mix with SDL's disk driver and checks it: `python -m tools.check_mix`. Exits 1 on a fault."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pygame
import soundfile

from game.core.files import SOUNDS
from scenes.engine.audio import CUES, FANFARES, MUSIC_FOLDER, NAMES, STEPS, Audio, files
from scenes.engine.mixer import MUSIC_PEAK, RATE
from scenes.engine.music import RACE_LEVELS, TENSE_MUSIC
from scenes.engine.playlist import BASE, BLOCK, LAYERS, PIECES, Playlist
from scenes.engine.recording import OVERLAP, SECTION, Recording
from tools.sounds.dsp import Wave, decibels, frames, rms

Script = Callable[[Audio], None]
Finding = tuple[str, bool]

MUSIC = SOUNDS / MUSIC_FOLDER
CLIPPED = 32767 / 32768
CLICK = -55  # dBFS


def record(script: Script) -> Wave:
    """Return what the mixer sends to the speakers."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mix.raw"
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(path))
        audio = Audio()
        script(audio)
        recorded = path.stat().st_size // 4  # Closing cuts the sound off, which is not a fault.
        audio.close()
        pygame.mixer.quit()
        return np.fromfile(path, dtype=np.int16).reshape(-1, 2)[:recorded] / 32768


def play(audio: Audio, name: str, wait: float, pan: float = 0, step: int = 1) -> None:
    audio.play(name, pan, step)
    time.sleep(wait)


def busy_hand(audio: Audio) -> None:
    audio.set_closeness(1)
    audio.set_volumes(1, 1)
    play(audio, "shuffle", 0.7)
    for card in range(30):
        play(audio, "deal", 0.04, card % 3 - 1)
    for name in ("flip", "turn", "tap", "refuse", "slide"):
        play(audio, name, 0.25)
    for step in range(1, STEPS["run"] + 1):
        audio.play("place")
        play(audio, "run", 0.11, step=step)
    for name in (
        "payoff",
        "clear",
        "sweep",
        "load",
        "rich",
        "block",
        "overtrump",
        "malilla_taken",
        "trick",
        "chain_end",
    ):
        play(audio, name, 0.15, step=4)
    for name in ("whoosh", "bounce", "pinata_hit", "pinata_burst", "firework"):
        play(audio, name, 0.15)
    audio.play("capote")
    for _ in range(20):
        play(audio, "count", 0.05)
    play(audio, "win", 5.5)


def arcade_round(audio: Audio) -> None:
    audio.set_tension(3)
    audio.set_volumes(1, 1)
    play(audio, "round", 1)
    for step in range(1, STEPS["multiplier"] + 1):
        for name in ("place", "points", "seconds", "tick"):
            audio.play(name)
        play(audio, "multiplier", 0.4, step=step)
    for step in range(1, STEPS["treat_fires"] + 1):
        audio.play("count_tick")
        play(audio, "treat_fires", 0.1, step=step)
    for name in ("catch_fire", "target_met", "coins", "buy", "sell", "reroll", "boss", "unlock"):
        play(audio, name, 0.2)
    for name in ("talk", "drop", "life", "treat", "star", "time_up"):
        play(audio, name, 0.2)
    play(audio, "high_score", 5)


def race(audio: Audio) -> None:
    """Play the end of a race in which four seats each press twice a second."""
    audio.set_tension(RACE_LEVELS[-1])
    audio.set_volumes(1, 1)
    play(audio, "race_count", 0.5)
    play(audio, "race_go", 0.3)
    for press in range(24):
        pan = press % 2 - 0.5
        audio.play("slide", pan)
        audio.play(("rest", "payoff", "beaten", "rest_over", "clear", "last_card")[press % 6], pan)
        audio.play("place")
        play(audio, "run", 0.125, step=1 + press % 12)
    play(audio, "race_won", 2.5)


def changes_of_tension(audio: Audio) -> None:
    audio.set_volumes(0, 1)
    for level, wait in ((0, 2), (1, 2), (2, 2), (3, 2), (1, 0.4), (3, 0.3), (2, 2), (4, 2), (5, 2), (0, 2)):
        audio.set_tension(level)
        time.sleep(wait)


def pile_up(audio: Audio) -> None:
    audio.set_closeness(1)
    audio.set_volumes(1, 1)
    for name in reversed(NAMES):
        for _ in range(30):
            audio.play(name)
        time.sleep(0.1)
    time.sleep(1)


def notes_only(audio: Audio) -> None:
    """Play enough notes to run out of headroom. Card sounds are left out, since they are clicks by nature."""
    audio.set_volumes(1, 1)
    for step in range(1, STEPS["run"] + 1):
        play(audio, "run", 0.06, step % 3 - 1, step)
    for name in CUES:
        play(audio, name, 0.1)
    play(audio, "lose", 3.3)


def one_note(pan: float, audio: Audio) -> None:
    play(audio, "run", 0.8, pan)


def fanfare_in_a_crowd(audio: Audio) -> None:
    audio.play("win")
    for _ in range(100):
        play(audio, "deal", 0.002)
    time.sleep(3.5)


def music_alone(audio: Audio) -> None:
    audio.set_closeness(1)
    audio.set_volumes(0, 1)
    time.sleep(14)


def mixed(piece: str, closeness: float, blocks: int | None = None) -> Wave:
    """Return what the playlist makes of a piece: so many blocks, or all of it and the breath that follows."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    Audio()
    playlist = Playlist(MUSIC, PIECES.index(piece))
    playlist.closeness = closeness
    blocks = blocks or -(-Recording(MUSIC / piece / BASE).length // BLOCK) + 1
    return np.concatenate(list(islice(playlist.blocks, blocks))).astype(np.float64) / 32768


def sharpest_join(music: Wave, joins: Iterable[int]) -> float:
    return max(sharpest(music[join - OVERLAP : join + 2 * OVERLAP]) for join in joins)


def sharpest(mix: Wave) -> float:
    """Return the peak above 14 kHz, in dBFS. The instruments put next to nothing there, and a step in the wave does."""
    taps = np.arange(-32, 33)
    high_pass = (taps == 0) - np.sinc(taps * 28000 / RATE) * 28000 / RATE * np.blackman(len(taps))
    return decibels(max(np.abs(np.convolve(side, high_pass, "valid")).max() for side in mix.T))


def find(mix: Wave, part: Wave) -> int:
    """Return the frame of the mix at which the part fits best."""
    size = 1 << (len(mix) + len(part)).bit_length()
    match = np.fft.irfft(np.fft.rfft(mix[:, 0], size) * np.fft.rfft(part[:, 0], size).conj())
    return int(match[: len(mix)].argmax())


def levels() -> Iterator[Finding]:
    scripts = {"busy hand": busy_hand, "arcade round": arcade_round, "race": race, "pile-up": pile_up}
    for title, script in scripts.items():
        mix = record(script)
        peak = decibels(np.abs(mix).max())
        level = decibels(rms(mix))
        clipped = int((np.abs(mix) >= CLIPPED).sum())
        yield (
            f"{title}: peak {peak:.1f} dBFS, RMS {level:.1f} dBFS, {clipped} clipped",
            not clipped and -32 < level < -12,
        )


def clicks() -> Iterator[Finding]:
    mix = record(notes_only)
    yield f"clicks: {sharpest(mix):.1f} dBFS above 14 kHz among the notes", sharpest(mix) < CLICK and bool(mix.any())


def panning() -> Iterator[Finding]:
    left, right = (decibels(rms(side)) for side in record(partial(one_note, -1)).T)
    yield f"pan: hard left is {left - right:.1f} dB louder on the left", 3 < left - right < 9


def fanfare() -> Iterator[Finding]:
    whole = soundfile.read(SOUNDS / files(FANFARES[0])[0])[0]
    mix = record(fanfare_in_a_crowd)
    heard = mix[find(mix, whole) :][: len(whole)]
    kept = np.sum(heard * whole[: len(heard)]) / np.sum(whole**2)
    yield f"fanfare under 100 cards: {kept:.0%} of it heard", kept > 0.97


def stream() -> Iterator[Finding]:
    """Compare what reaches the speakers, once it has faded in, with the playlist's blocks laid end to end."""
    mix = record(music_alone)
    heard = mix[2 * RATE : 11 * RATE]
    errors = []
    for piece in PIECES:
        music = mixed(piece, 1, blocks=10)
        start = find(music[: 4 * RATE], heard[: 2 * RATE])
        errors.append(decibels(np.abs(heard - music[start : start + len(heard)]).max()))
    yield f"stream: 9 s of music differ from their blocks by {min(errors):.1f} dBFS", min(errors) < CLICK - 15


def pieces() -> Iterator[Finding]:
    for piece in PIECES:
        plain, middle, full = (mixed(piece, closeness) for closeness in (0, LAYERS["layer-1"][1], 1))
        loudness = [decibels(rms(music)) for music in (plain, middle, full)]
        peak = np.abs(full).max()
        click = sharpest_join(full, range(BLOCK, len(full) - BLOCK, BLOCK))
        yield (
            f"{piece}: {len(full) / RATE:.0f} s with its breath, peak {decibels(peak):.1f} dBFS, "
            f"RMS {', '.join(f'{level:.1f}' for level in loudness)} dBFS as its layers join",
            -40 < loudness[0] < loudness[1] - 0.5 < loudness[2] - 1 < -26 and peak <= MUSIC_PEAK,
        )
        yield f"{piece}: joins {click:.1f} dBFS above 14 kHz", click < CLICK
        ending = sharpest(np.concatenate([full[-BLOCK - SECTION :], full[: 2 * OVERLAP]]))
        yield f"{piece}: its end and start {ending:.1f} dBFS above 14 kHz", ending < CLICK - 15


def tension() -> Iterator[Finding]:
    mix = record(changes_of_tension)
    window = frames(0.25)
    quietest = min(decibels(rms(mix[start : start + window])) for start in range(RATE, len(mix) - window, window // 4))
    yield f"changes of tension: {sharpest(mix):.1f} dBFS above 14 kHz", sharpest(mix) < CLICK
    yield f"changes of tension: the quietest quarter second is at {quietest:.1f} dBFS", quietest > -50
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    Audio()
    for level, name in TENSE_MUSIC.items():
        tune = Recording(MUSIC / name)
        music = tune.read(0, tune.length + SECTION).astype(np.float64) / 32768
        click = sharpest_join(music, [*range(SECTION, tune.length, SECTION), tune.length])
        loudness = decibels(rms(music))
        yield (
            f"level {level}: {tune.length / RATE:.1f} s, RMS {loudness:.1f} dBFS, joins {click:.1f} dBFS above 14 kHz",
            -40 < loudness < -25 and click < CLICK,
        )


def costs() -> Iterator[str]:
    """Report the costs without judging them, since they depend on the machine and its load."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    audio = Audio()
    for title, music, closeness in (("all layers", 1, 1), ("no layers", 1, 0), ("no music", 0, 0)):
        audio.set_closeness(closeness)
        audio.set_volumes(1, music)
        time.sleep(5 * music)
        cpu = time.process_time()
        wall = time.perf_counter()
        time.sleep(10)
        yield f"idle, {title}: {(time.process_time() - cpu) / (time.perf_counter() - wall):.2%} of a core"
    audio.set_volumes(1, 1)
    longest = 0.0
    for frame in range(480):
        start = time.perf_counter()
        audio.set_tension(frame // 60 % 4)
        audio.set_closeness(1)
        audio.play("tap")
        longest = max(longest, time.perf_counter() - start)
        time.sleep(1 / 60)
    yield f"set_tension, set_closeness and play, in every frame through 7 changes: {longest * 1000:.1f} ms at most"
    spent = []
    for file in (file for name in NAMES for file in files(name)):
        start = time.perf_counter()
        pygame.mixer.Sound(SOUNDS / file)
        spent.append((time.perf_counter() - start) * 1000)
    yield f"loading {len(spent)} files: {sum(spent):.0f} ms in all, {max(spent):.1f} ms for the slowest"
    spent = []
    for path in MUSIC.rglob("*.ogg"):
        start = time.thread_time()
        pygame.mixer.Sound(path)
        spent.append((time.thread_time() - start) * 1000)
    yield f"decoding a file of music: {np.median(spent):.1f} ms of processor, and {max(spent):.1f} ms for the slowest"
    audio.close()
    pygame.mixer.quit()


def main() -> int:
    faults = 0
    for check in (levels, clicks, panning, fanfare, stream, pieces, tension):
        for text, sound in check():
            print("ok   " if sound else "FAULT", text)
            faults += not sound
    for text in costs():
        print("     ", text)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
