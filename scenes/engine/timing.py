"""Every duration, in seconds at normal speed."""

FLIGHT = 0.30
SHIFT = 0.22
LIFT = 0.14
DEAL_GAP = 0.04
SHUFFLE = 0.70
SWEEP = 0.38
CUT = 0.6
SHOW_TURNED = 0.9
SHOW_FULL_STACK = 0.35
"""A full centre stack stays this long before play goes on."""
QUICKEST_RUN = 0.55
"""Each card of a run flies faster than the last, down to this share of the usual time."""
CROWD_SPEEDS = (1.0, 1.0, 1.15, 1.3, 1.4)
"""How fast the bots' cards move against one to five sides of bots. No card beats the quickest of a run."""
FAST_FORWARD = 4.0
"""How fast the bots and their cards go once a person has hurried them."""

BURST = 0.9
FLOAT = 1.2
TALLY_LINE = 0.28
COUNT_UP = 0.6
CONFETTI = 5.3
RIPPLE = 0.5
ARRIVAL = 0.7
BEFORE_RESULTS = 0.9
LAST_CARD = 0.35
"""The card that ended a game is seen for this long before its ending begins."""
ENDINGS = {"cards": 7.5, "pinata": 6.0, "fireworks": 7.0, "grand": 12.0, "calm": 2.8, "quiet": 2.0}
FALLEN_FLAG = 2.4
"""A game that is lost on time shows the flag fall for this long, before its ending."""
CHAIN_COUNT = 4.0
JOLT = 0.24
WATCHED_TALLY = 4.0
SWELL = 0.35
PLAY_STEP = 0.2
TREAT_STEP = 0.38
QUICKEST_STEP = 0.09
"""An arcade count waits this long before a step for the cards, before a treat's, and at the least."""
BURN_OUT = 2.2
REPLAY_STEP = 0.45

# These are for reading, so the speed setting leaves them alone.
NOTICE = 3.5
HOVER = 0.45
DOUBLE_CLICK = 0.35
SLOW_DOUBLE_CLICK = 0.5
"""By default, Windows and macOS count two clicks this far apart as a double click."""
REPEATED_PRESS = 0.45
"""After hurrying the bots, the same press does nothing else until it has stopped for this long."""
INPUT_DELAY = 1.0
"""A page that opens by itself takes no input for this long, so that a press meant for the last doesn't skip it."""
LONG_NOTICE = 9.0
READ_PUZZLES = 0.006
"""Each frame of their lobby reads puzzles for this long, until it has them all."""
RELOAD = 1.5
"""A phone that is back within this long is not missed."""
ALL_PHONES_SEATED = 0.8
"""The phones' sheet stays this long once the last phone has come."""
POINTING = 0.7
"""Each card of a review's answer is pointed out for this long before it moves."""
QUIZ_TIMEOUT = 18.0
"""A lesson's quiz gives its answer away after this long without a move."""
HOP = 0.45
BANNER = 1.5
BANNER_LINE = 1.1
"""A banner stays this much longer for each line under its headline."""
TALK = 2.8
"""A remark stays in its bubble this long, and a portrait keeps its expression."""
WATCH = 1.6
"""The family look at a card for this long after it is played."""
BLINK = 0.14
BLINK_GAPS = (3.1, 5.3, 4.2, 6.4, 3.7)
"""One of the family blinks after each of these in turn. They are long, since every blink wakes an idle table."""
HAND_OVER = SLOW_DOUBLE_CLICK
"""The next person can't act for this long after the last move, so that no double click reaches their cards."""
QUIET = 1.0
"""A covered hand can't be shown until nothing has been pressed for this long, so no run of presses shows it."""
AFTER_TIMEOUT = 2.2
"""Nor for this long after a clock has run out, since its owner may be about to press."""
BEFORE_CUT = 0.5
"""A press cuts the pack only if it comes this long after the press before it."""
