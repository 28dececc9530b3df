"""Who is in a seat, as the screen shows them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from game.core.letters import letters
from game.core.phrases import Translator
from game.household.profiles import Profile
from game.records.setup import FAMILY, PEOPLE, Seat
from scenes.engine import shapes
from scenes.engine.canvas import Canvas, Point
from scenes.engine.theme import PAPER, SEAT_COLOURS, Colour, Style

FAMILY_NAMES = dict(zip(FAMILY, ("Toño", "Lupe", "Chuy", "Rosario", "Beto", "Inés"), strict=True))


class Avatar(NamedTuple):
    """Holds the name, picture and colour that stand for a seat."""

    name: str
    portrait: str
    """This is empty for a person who has picked no face, and gets their initial instead."""
    initial: str
    colour: Colour
    role: str
    """A bot's level. It is empty for a person."""

    @property
    def short_name(self) -> str:
        """The name, cut short enough to fit beside a partner's."""
        each = letters(self.name)
        return self.name if len(each) <= 12 else "".join(each[:11]).rstrip() + "…"

    def with_mood(self, mood: str) -> "Avatar":
        """Return the avatar with that expression, if it is one of the family, who alone have expressions."""
        return self._replace(portrait=f"{self.portrait}-{mood}") if mood and self.portrait in FAMILY else self


@lru_cache(maxsize=32)
def avatars(seats: tuple[Seat, ...], say: Translator, profiles: tuple[Profile | None, ...] = ()) -> tuple[Avatar, ...]:
    """Return each seat's avatar. A person goes by their profile if it is given, and no two names are alike."""
    seated: list[Avatar] = []
    for i, (seat, profile) in enumerate(zip_longest(seats, profiles)):
        if profile or seat.player in PEOPLE:
            avatar = profile_avatar(profile or Profile("", seat.name, number=i + 1), say, SEAT_COLOURS[i])
        else:
            member = seat.character or FAMILY[i]
            avatar = Avatar(seat.name or FAMILY_NAMES[member], member, "", SEAT_COLOURS[i], "")
        name = avatar.name
        while name.casefold() in (other.name.casefold() for other in seated):
            name += f" {i + 1}"
        seated.append(avatar._replace(name=name, role="" if seat.player in PEOPLE else role_name(say, seat)))
    return tuple(seated)


def level_name(say: Translator, bot: Seat) -> str:
    """Return a bot's level, or its strength if it has one of its own."""
    return say("strength.name", strength=bot.strength) if bot.strength else say(f"level.{bot.player}")


def role_name(say: Translator, bot: Seat) -> str:
    """Return the words under a bot's name."""
    return level_name(say, bot) if bot.strength else say(f"player.{bot.player}")


def in_side_colours(seated: Sequence[Avatar], sides: Sequence[Sequence[int]]) -> tuple[Avatar, ...]:
    """Return a game's avatars with partners in one colour, which is that of their side's first seat."""
    colours = {seat: seated[side[0]].colour for side in sides for seat in side}
    return tuple(avatar._replace(colour=colours[seat]) for seat, avatar in enumerate(seated))


def told_apart(profile: Profile, household: Iterable[Profile], say: Translator) -> Profile:
    """Return a profile as it is shown: the second person with a name is "Ana (2)". Removed people are counted last."""
    name = profile.shown_name(say)
    namesakes = [each for each in household if each.shown_name(say).casefold() == name.casefold()]
    namesakes.sort(key=lambda each: each.is_removed)
    return replace(profile, name=f"{name} ({namesakes.index(profile) + 1})") if profile in namesakes[1:] else profile


def profile_avatar(profile: Profile, say: Translator, colour: Colour = SEAT_COLOURS[0]) -> Avatar:
    """Return the avatar that stands for a person."""
    initial = "".join(letters(profile.name)[:1]).upper() or str(profile.number)
    return Avatar(profile.shown_name(say), profile.face, initial, colour, "")


def draw_portrait(canvas: Canvas, avatar: Avatar, at: Point, side: float) -> None:
    canvas.dot(at, side, avatar.colour)
    if avatar.portrait:
        canvas.put(shapes.drawing(f"portraits/{avatar.portrait}", canvas.px(side * 0.88)), at)
    else:
        with canvas.spoken_as(""):
            canvas.text(avatar.initial, at, Style("bold", round(side * 0.55), is_fixed=True), PAPER)
