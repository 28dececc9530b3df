"""Sets each sound's level and writes its files. Names on the command line choose which to write."""

import shutil
import sys
import zlib
from collections.abc import Callable
from itertools import product
from pathlib import Path

import numpy as np
import soundfile

from game.core.files import SOUNDS
from scenes.engine.audio import FANFARES, MUSIC_FOLDER, NAMES, STEPS, files
from scenes.engine.mixer import FANFARE_PEAK, MUSIC_PEAK, RATE
from scenes.engine.music import RACE_LEVELS, TENSE_MUSIC
from scenes.engine.playlist import BASE, LAYERS, PIECES
from scenes.engine.recording import OVERLAP, SECTION
from tools.sounds import cards, cues, party, race, stall
from tools.sounds.band import Layers
from tools.sounds.bolero import bolero
from tools.sounds.danzon import danzon
from tools.sounds.dsp import Rng, Wave, fade, frames, rms
from tools.sounds.huapango import huapango
from tools.sounds.polka import polka
from tools.sounds.waltz import waltz

EFFECT_PEAK = 0.45
CODEC_MARGIN = 0.93  # Vorbis may overshoot a little
MUSIC_CODEC_MARGIN = 0.88  # and more in a sum of layers
# Each piece's maker, and the RMS of its base and its layers. Percussion and reeds sound louder than they measure.
COMPOSITIONS: dict[str, tuple[Callable[[Rng], Layers], tuple[float, float, float]]] = {
    "waltz": (waltz, (-35.5, -41, -39.5)),
    "danzon": (danzon, (-35.5, -43.5, -39)),
    "bolero": (bolero, (-35.5, -43, -38.5)),
    "polka": (polka, (-36.5, -41, -39.5)),
}
TENSE_LEVELS = {1: -25, 2: -24.5, 3: -24, 4: -24.5, 5: -24}

# Each maker, and the level of its loudest 50 ms in dBFS. What is heard most often is quietest.
RECIPES: dict[str, tuple[Callable[[Rng], Wave], float]] = {
    "shuffle": (cards.shuffle, -24),
    "deal": (cards.deal, -29),
    "slide": (cards.slide, -28),
    "place": (cards.place, -25),
    "flip": (cards.flip, -27),
    "sweep": (cards.sweep, -25),
    "tap": (cards.tap, -29),
    "turn": (cues.turn, -22),
    "refuse": (cues.refuse, -23),
    "count": (cues.count, -30),
    "clear": (cues.clear, -19),
    "load": (cues.load, -20),
    "payoff": (cues.payoff, -20),
    "rich": (cues.rich, -20),
    "tick": (cues.tick, -17),
    "points": (cues.points, -27),
    "seconds": (cues.seconds_added, -24),
    "drop": (cues.drop, -21),
    "life": (cues.life, -18),
    "treat": (cues.treat, -20),
    "round": (cues.round_begins, -19),
    "star": (cues.star, -21),
    "talk": (cues.talk, -31),
    "time_up": (cues.time_up, -16),
    "high_score": (cues.high_score, -15),
    "win": (cues.win, -15),
    "lose": (cues.lose, -19),
    "capote": (cues.capote, -15),
    "zapato": (cues.zapato, -15),
    "whoosh": (party.whoosh, -28),
    "bounce": (party.bounce, -29),
    "firework": (party.firework, -21),
    "pinata_hit": (party.pinata_hit, -20),
    "pinata_burst": (party.pinata_burst, -17),
    "block": (cues.block, -22),
    "overtrump": (cues.overtrump, -20),
    "malilla_taken": (cues.malilla_taken, -18),
    "count_tick": (stall.count_tick, -32),
    "catch_fire": (stall.catch_fire, -19),
    "target_met": (stall.target_met, -18),
    "coins": (stall.coins, -26),
    "buy": (stall.buy, -23),
    "sell": (stall.sell, -24),
    "reroll": (stall.reroll, -26),
    "boss": (stall.boss, -18),
    "unlock": (stall.unlock, -20),
    "run_won": (stall.run_won, -15),
    "race_count": (race.race_count, -18),
    "race_go": (race.race_go, -16),
    "beaten": (race.beaten, -20),
    "rest": (race.rest, -27),
    "rest_over": (race.rest_over, -24),
    "last_card": (race.last_card, -18),
    "race_won": (race.race_won, -15),
}
# Each maker of a sound with steps, and the levels of its first step and its last.
STEP_RECIPES: dict[str, tuple[Callable[[Rng, int], Wave], float, float]] = {
    "run": (cues.run, -25, -25),
    "multiplier": (cues.multiplier, -21, -21),
    "trick": (cues.trick, -29, -19),
    "chain_end": (cues.chain_end, -23, -17),
    "treat_fires": (stall.treat_fires, -26, -22),
}


def seeded(file: str) -> Rng:
    """A seed to each file, so that changing one sound leaves the others as they were."""
    return np.random.default_rng(zlib.crc32(file.encode("utf-8")))


def levelled(wave: Wave, level: float, peak: float) -> Wave:
    energy = np.cumsum((wave**2).reshape(len(wave), -1).mean(axis=1))
    window = frames(0.05)
    loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
    return np.asarray(wave * min(10 ** (level / 20) / loudest, peak / np.abs(wave).max()))


def limited(layers: list[Wave], peak: float) -> list[Wave]:
    """Turn all the layers down together, smoothly, wherever any mix of them would pass the peak."""
    base, *others = (layer.reshape(len(layer), -1) for layer in layers)
    loudest = np.zeros(len(base))
    for gains in product((0, 1), repeat=len(others)):
        mixed = base + sum(gain * layer for gain, layer in zip(gains, others, strict=True))
        loudest = np.maximum(loudest, np.abs(mixed).max(axis=1))
    starts = np.arange(0, len(base), 256)
    needed = peak / np.maximum(np.maximum.reduceat(loudest, starts), peak)
    held = np.lib.stride_tricks.sliding_window_view(np.pad(needed, 10, "edge"), 11).min(axis=1)
    gain = np.interp(np.arange(len(base)), starts, np.convolve(held, np.hanning(11) / 5, "valid"))
    return [np.asarray((layer.T * gain).T) for layer in layers]


def write(path: Path, wave: Wave, compression: float = 0.55) -> None:
    quality = {"compression_level": compression} if path.suffix == ".ogg" else {}
    with soundfile.SoundFile(path, "w", RATE, wave.ndim, **quality) as out:
        for start in range(0, len(wave), RATE):  # libsndfile's Vorbis encoder overflows its stack on a long write
            out.write(wave[start : start + RATE])


def write_recording(folder: Path, wave: Wave, compression: float) -> None:
    """Write a loop as the numbered, overlapping files that `Recording` reads."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    round_again = np.concatenate([wave, wave[:OVERLAP]])
    for number, start in enumerate(range(0, len(wave), SECTION)):
        write(folder / f"{number:02}.ogg", round_again[start : start + SECTION + OVERLAP], compression)


def write_piece(name: str, layers: Layers, levels: tuple[float, ...]) -> None:
    at_level = [wave * 10 ** (level / 20) / rms(wave) for wave, level in zip(layers, levels, strict=True)]
    for part, wave in zip((BASE, *LAYERS), limited(at_level, MUSIC_PEAK * MUSIC_CODEC_MARGIN), strict=True):
        write_recording(SOUNDS / MUSIC_FOLDER / name / part, fade(wave, 0.03, 1), 0.87 if part == BASE else 0.95)


def write_effect(name: str) -> None:
    for step, file in enumerate(files(name), 1):
        if name in STEPS:
            make_step, first, last = STEP_RECIPES[name]
            wave = make_step(seeded(file), step)
            level = first + (last - first) * (step - 1) / (STEPS[name] - 1)
        else:
            make, level = RECIPES[name]
            wave = fade(make(seeded(file)), 0.0005, 0.012)
        write(SOUNDS / file, levelled(wave, level, FANFARE_PEAK * CODEC_MARGIN if name in FANFARES else EFFECT_PEAK))


def main() -> None:
    SOUNDS.mkdir(exist_ok=True)
    tensions = {name: tension for tension, name in TENSE_MUSIC.items()}
    for name in sys.argv[1:] or (*NAMES, *tensions, *PIECES):
        if name in PIECES:
            compose, levels = COMPOSITIONS[name]
            write_piece(name, compose(seeded(name)), levels)
        elif name in tensions:
            level, rng = tensions[name], seeded(f"{name}.ogg")
            tune = race.galop(rng, level == RACE_LEVELS[-1]) if level in RACE_LEVELS else huapango(rng, level)
            tune = levelled(tune, TENSE_LEVELS[level], MUSIC_PEAK * CODEC_MARGIN)
            write_recording(SOUNDS / MUSIC_FOLDER / name, tune, 0.87)
        else:
            write_effect(name)


if __name__ == "__main__":
    main()
