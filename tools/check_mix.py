"""Records the real mix with SDL's disk driver and checks it: `python -m tools.check_mix`. Exits 1 on a fault."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pygame
import soundfile

from game.core.files import SOUNDS
from scenes.engine.audio import CUES, FANFARES, MUSIC, NAMES, RATE, STEPS, TENSE_MUSIC, Audio, files
from tools.sounds.dsp import Wave, decibels, frames, rms

Script = Callable[[Audio], None]
Finding = tuple[str, bool]

CLIPPED = 32767 / 32768
CLICK = -55  # dBFS


def record(script: Script, speed: str | None = None) -> Wave:
    """Return what the mixer sends to the speakers. `speed` is the driver's pause between buffers, in ms."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mix.raw"
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(path))
        os.environ.pop("SDL_DISKAUDIODELAY", None)
        if speed is not None:
            os.environ["SDL_DISKAUDIODELAY"] = speed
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
    audio.set_volumes(1, 1)
    play(audio, "shuffle", 0.7)
    for card in range(30):
        play(audio, "deal", 0.04, card % 3 - 1)
    for name in ("flip", "turn", "tap", "refuse", "slide"):
        play(audio, name, 0.25)
    for step in range(1, STEPS["run"] + 1):
        audio.play("place")
        play(audio, "run", 0.11, step=step)
    for name in ("payoff", "clear", "sweep", "load", "rich"):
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
    for name in ("talk", "drop", "life", "treat", "star", "time_up"):
        play(audio, name, 0.2)
    play(audio, "high_score", 5)


def changes_of_tension(audio: Audio) -> None:
    audio.set_volumes(0, 1)
    for level, wait in ((0, 2), (1, 2), (2, 2), (3, 2), (1, 0.4), (3, 0.3), (2, 2), (0, 2)):
        audio.set_tension(level)
        time.sleep(wait)


def pile_up(audio: Audio) -> None:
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


def past_the_seam(seconds: float, audio: Audio) -> None:
    audio.set_volumes(0, 1)
    path = Path(os.environ["SDL_DISKAUDIOFILE"])
    deadline = time.monotonic() + 2 * seconds
    while path.stat().st_size < frames(seconds) * 4 and time.monotonic() < deadline:
        time.sleep(0.05)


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
    for title, script in (("busy hand", busy_hand), ("arcade round", arcade_round), ("pile-up", pile_up)):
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


def seam() -> Iterator[Finding]:
    music = soundfile.read(SOUNDS / MUSIC)[0]
    mix = record(partial(past_the_seam, len(music) / RATE + 8), speed="1")
    opening = music[: frames(3)]
    half = frames(0.02)
    first = find(mix[: frames(6)], opening)
    join = len(music) - RATE + find(mix[len(music) - RATE :], opening)
    gap = join - first - len(music)
    click = sharpest(mix[join - half : join + half])
    yield f"music: {len(music) / RATE:.1f} s, RMS {decibels(rms(mix)):.1f} dBFS", -40 < decibels(rms(mix)) < -25
    yield f"seam: {gap} frames gained or lost, {click:.1f} dBFS above 14 kHz", gap == 0 and click < CLICK - 15


def tension() -> Iterator[Finding]:
    mix = record(changes_of_tension)
    window = frames(0.25)
    quietest = min(decibels(rms(mix[start : start + window])) for start in range(RATE, len(mix) - window, window // 4))
    yield f"changes of tension: {sharpest(mix):.1f} dBFS above 14 kHz", sharpest(mix) < CLICK
    yield f"changes of tension: the quietest quarter second is at {quietest:.1f} dBFS", quietest > -50
    for level, file in TENSE_MUSIC.items():
        music = soundfile.read(SOUNDS / file)[0]
        click = sharpest(np.concatenate([music[-frames(0.02) :], music[: frames(0.02)]]))
        loudness = decibels(rms(music))
        yield (
            f"tension {level}: {len(music) / RATE:.1f} s, RMS {loudness:.1f} dBFS, seam {click:.1f} dBFS above 14 kHz",
            -40 < loudness < -25 and click < CLICK,
        )


def costs() -> Iterator[str]:
    """Report the costs without judging them, since they depend on the machine and its load."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    audio = Audio()
    for music in (1, 0):
        audio.set_volumes(1, music)
        cpu = time.process_time()
        wall = time.perf_counter()
        time.sleep(10)
        yield f"idle, music at {music}: {(time.process_time() - cpu) / (time.perf_counter() - wall):.2%} of a core"
    audio.set_volumes(1, 1)
    longest = 0.0
    for frame in range(480):
        start = time.perf_counter()
        audio.set_tension(frame // 60 % 4)
        longest = max(longest, time.perf_counter() - start)
        time.sleep(1 / 60)
    yield f"set_tension, in every frame through 7 changes: {longest * 1000:.1f} ms at the longest"
    spent = []
    for file in (file for name in NAMES for file in files(name)):
        start = time.perf_counter()
        pygame.mixer.Sound(SOUNDS / file)
        spent.append((time.perf_counter() - start) * 1000)
    yield f"loading {len(spent)} files: {sum(spent):.0f} ms in all, {max(spent):.1f} ms for the slowest"
    audio.close()
    pygame.mixer.quit()


def main() -> int:
    faults = 0
    for check in (levels, clicks, panning, fanfare, seam, tension):
        for text, sound in check():
            print("ok   " if sound else "FAULT", text)
            faults += not sound
    for text in costs():
        print("     ", text)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
