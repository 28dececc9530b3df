"""All that the table sends a phone, already put into words. `tools.phones.page_types` writes the page's types from it.

What a phone sends is a `Gesture`, or from the join page a `Visit` or a `Claim`.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

from msgspec import Struct

from scenes.cards.phone_panels import Face, ZoneItem
from scenes.ui.avatars import Avatar

Tone = Literal["", "hint", "alert"]


class Person(Struct):
    """An avatar, as the page draws it."""

    name: str
    portrait: str
    initial: str
    colour: str
    role: str

    @classmethod
    def of(cls, avatar: Avatar) -> Self:
        return cls(avatar.name, avatar.portrait, avatar.initial, str(avatar.colour), avatar.role)


class Hand(Struct):
    """The seat's own cards, and the name of their pile."""

    pile: str = ""
    cards: Sequence[Face] = ()


class TrickCard(Struct):
    """A card of the last trick, and who played it."""

    card: Face
    name: str
    colour: str
    notes: Sequence[str]
    has_won: bool


class Pick(Struct):
    """Where a card may go, and what to say once it is picked up. A `badge` is written on the card."""

    targets: Sequence[str]
    is_playable: bool
    prompt: str
    badge: str
    score: str = ""
    """In the arcade, this is written on the card while it is selected."""


class HintStep(Struct):
    """A card that a hint points out, where it is, and where it goes."""

    source: str
    card: str
    target: str


class Line(Struct):
    """A line of the log or, with its number, of the news."""

    text: str
    colour: str = ""
    is_move: bool = False
    number: int = 0


class Choice(Struct):
    """A labelled choice. `about` is a line of explanation, and with a `question` the page asks before it sends it."""

    name: str
    label: str
    about: str = ""
    question: str = ""


class Side(Struct):
    """The heading of one side's figures."""

    name: str
    colour: str


class SumLine(Struct):
    """A line of a score, with a figure for each side."""

    label: str
    figures: Sequence[int | None]
    is_total: bool


class TallyPlace(Struct):
    """One person's line of the evening's tally."""

    place: int
    avatar: Person
    points: str


class GivenAward(Struct):
    """An award, who won it, and why."""

    winners: str
    title: str
    reason: str


class Sheet(Struct):
    """A deal's score, a game's result, an evening's awards, or the head of the arcade's stall."""

    kind: Literal["score", "result", "stall"]
    title: str
    verdict: str = ""
    sides: Sequence[Side] = ()
    lines: Sequence[SumLine] = ()
    winners: Sequence[Person] = ()
    has_won: bool = False
    honours: Sequence[str] = ()
    tally: Sequence[TallyPlace] = ()
    awards: Sequence[GivenAward] = ()
    offers: Sequence[Choice] = ()
    note: str = ""
    """This says who last came, went or chose, since the sheet covers the news."""


class TreatChoice(Choice, kw_only=True):
    """A button beside a treat. `label` says all that it does, and it shows its `caption`, `icon` or `card`."""

    caption: str = ""
    icon: str = ""
    card: Face | None = None
    is_refused: bool = False
    """One that is can still be pressed, and the table says why not."""


class Treat(Struct, kw_only=True):
    """A treat, a snack or a house rule, with what can be done about it now."""

    picture: str
    title: str
    about: str
    notes: Sequence[str] = ()
    is_snack: bool = False
    is_faded: bool = False
    """Whether it is sold, locked, or turned off."""
    has_fired: bool = False
    """Whether it added to the last play."""
    choices: Sequence[TreatChoice] = ()


class Working(Struct):
    """How a play was counted: each step's name and gain, and then the product, which `name` says in words."""

    steps: Sequence[tuple[str, str]]
    base: str
    mult: str
    points: str
    name: str


class Course(Struct):
    """The tables that are still to come in one course, and its boss."""

    title: str
    targets: Sequence[str]
    boss: Person | None
    rule: Treat | None


class Stall(Struct):
    """What the last table paid, and what is for sale."""

    earnings: Sequence[tuple[str, str]]
    wares: Sequence[Treat]
    restock: TreatChoice | None
    advice: str


class Run(Struct, kw_only=True):
    """An arcade run, as the band over the table, the tray's sheet and the stall show it."""

    tables_dealt: int
    title: str
    goal: str
    progress: str
    share: float
    """This is how much of the table's target has been scored, up to 1."""
    money: str
    lives: int
    standing: str
    """This says the money, the lives, the hints and the run's score in words."""
    tray: Sequence[Treat]
    rule: Treat | None
    plays: int
    """This counts the table's scoring plays, so that the page can tell a new one."""
    play: Working | None
    """This is the last play or, once the run is over, its best."""
    play_values: Sequence[tuple[str, str]]
    meal: Sequence[Course]
    stall: Stall | None


class Beaten(Struct):
    """Word that a rival reached a pile first. Each has a new `number`."""

    number: int
    pile: str
    text: str
    colour: str


class Race(Struct):
    """A seat's part in a race, where one tap plays a card."""

    count: int
    """This counts down to the start, and is then 0."""
    rest_ms: int
    """While the seat rests, this is how long a whole rest takes."""
    beaten: Beaten | None


class Bank(Struct):
    """A clock that can lose the game, and so is shown large. Its time is in the page's `clocks`."""

    seat: int
    name: str
    colour: str
    is_running: bool
    has_fallen: bool


class PhoneView(Struct, kw_only=True):
    """One phone's whole page."""

    revision: int
    game: str
    rules: str
    """This names the file of its rules."""
    language: str
    pack: str
    back: str
    table: str
    reduced_motion: bool
    seat: int | None
    """A phone with none watches the public cards."""
    me: Person
    status: str
    tone: Tone
    zones: Mapping[str, Sequence[ZoneItem]]
    hand: Hand
    last_trick: Sequence[TrickCard]
    has_turn: bool
    picks: Mapping[str, Pick]
    """The cards that can be picked up, each under its pile's name, a space and its code."""
    pass_label: str
    cuts: int
    """The number of depths at which the seat can cut the pack now."""
    hint: Sequence[HintStep]
    tools: Mapping[str, bool]
    """The tools that this game has, and whether each is of any use now."""
    can_take_back: bool
    is_paused: bool
    is_deal_over: bool
    hides_cards: bool
    join_path: str
    """While the guest may still stand up, this leads back to the join page."""
    news: Sequence[Line]
    log: Sequence[Line] | None
    sheet: Sheet | None
    last_score: Sheet | None
    last_awards: Sheet | None
    leave: Choice | None
    stand_in: Choice | None
    """This lets a bot play for the seat whose turn it is, while its phone is away."""
    run: Run | None
    race: Race | None
    banks: Sequence[Bank]
    clocks: Sequence[int] = ()
    clock: int | None = None
    cut_seconds: int | None = None


class Message(Struct, omit_defaults=True):
    """One message on a socket, or the reply to one poll."""

    serial: int | None = None
    """This is the number of the latest page, whether or not the message has it."""
    view: PhoneView | None = None
    number: int | None = None
    answer: str | None = None
    """This says why the request with that `number` was refused, and is empty if it was not."""
    close: int | None = None


class Chair(Struct):
    """A chair on the join page. An empty one is set for nobody."""

    is_free: bool
    is_empty: bool
    profile: str
    avatar: Person
    partner: str


class KnownPerson(Struct):
    """Someone whom a guest may say that they are."""

    id: str
    avatar: Person


class JoinChoices(Struct):
    """What the join page offers, and why the last claim was refused, if it was."""

    game: str
    chairs: Sequence[Chair]
    people: Sequence[KnownPerson]
    rarest_faces: Sequence[str]
    can_wait: bool
    """Whether a guest who finds no chair free can watch, and play in the next game."""
    refusal: str


class Admission(Struct):
    """The token of a guest's own page."""

    token: str


class RuleBlock(Struct):
    """A part of a rule sheet, as rows of cells. Words between pairs of asterisks are bold."""

    kind: Literal["heading", "paragraph", "list", "table"]
    rows: Sequence[Sequence[str]]


class RuleSheet(Struct):
    """A game's rules, and the summary that fits on one screen."""

    title: str
    summary: Sequence[RuleBlock]
    rules: Sequence[RuleBlock]
