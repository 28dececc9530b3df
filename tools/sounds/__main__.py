"""Sets each sound's level and writes its files."""

import zlib
from collections.abc import Callable

import numpy as np
import soundfile

from game.core.files import SOUNDS
from scenes.engine.audio import FANFARE_PEAK, FANFARES, MUSIC, MUSIC_PEAK, RATE, STEPS, TENSE_MUSIC, files
from tools.sounds import cards, cues, party, stall
from tools.sounds.dsp import Rng, Wave, fade, frames
from tools.sounds.huapango import huapango
from tools.sounds.waltz import waltz

EFFECT_PEAK = 0.45
CODEC_MARGIN = 0.93  # Vorbis may overshoot a little
MUSIC_LEVEL = -23
TENSE_LEVELS = {1: -25, 2: -24.5, 3: -24}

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


def write(file: str, wave: Wave) -> None:
    compression = 0.87 if file in TENSE_MUSIC.values() else 0.55
    quality = {"compression_level": compression} if file.endswith(".ogg") else {}
    with soundfile.SoundFile(SOUNDS / file, "w", RATE, wave.ndim, **quality) as out:
        for start in range(0, len(wave), RATE):  # libsndfile's Vorbis encoder overflows its stack on a long write
            out.write(wave[start : start + RATE])


def main() -> None:
    SOUNDS.mkdir(exist_ok=True)
    for name, (make, level) in RECIPES.items():
        peak = FANFARE_PEAK * CODEC_MARGIN if name in FANFARES else EFFECT_PEAK
        for file in files(name):
            write(file, levelled(fade(make(seeded(file)), 0.0005, 0.012), level, peak))
    for name, (make_step, first, last) in STEP_RECIPES.items():
        for step, file in enumerate(files(name), 1):
            level = first + (last - first) * (step - 1) / (STEPS[name] - 1)
            write(file, levelled(make_step(seeded(file), step), level, EFFECT_PEAK))
    for tension, file in TENSE_MUSIC.items():
        write(file, levelled(huapango(seeded(file), tension), TENSE_LEVELS[tension], MUSIC_PEAK * CODEC_MARGIN))
    write(MUSIC, levelled(waltz(seeded(MUSIC)), MUSIC_LEVEL, MUSIC_PEAK * CODEC_MARGIN))


if __name__ == "__main__":
    main()
