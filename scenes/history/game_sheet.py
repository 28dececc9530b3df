"""The sheets that a saved game, or a file that won't open, leads to from the history."""

from functools import partial

from game.core.errors import BadInput, cause
from game.core.phrases import phrase
from game.household.games import ListedGame, RefusedFile, refusal
from game.modes.ordinary import OrdinaryGame
from scenes.engine.theme import FADED, INK, NOTE, SUBHEADING
from scenes.history.words import details, standing, variant, when, with_short_names
from scenes.sheets.confirm import Confirm
from scenes.sheets.looking_back import ways_to_look_back
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Row, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import portrait


class GameSheet(Page):
    """Describes one saved game, and offers to continue, review, watch or delete it."""

    width = 660

    def __init__(self, context: AppContext, saved: ListedGame) -> None:
        self._saved = saved
        super().__init__(context)

    def title(self) -> str:
        return self.say(f"{self._saved.summary.setup.title}.name")

    def content(self) -> Box:
        record = self._saved.summary
        say = with_short_names(self.context, record.setup)
        seated = self.context.avatars_at(record.setup)
        deal = [say("deal.named", number=record.setup.seed)] if record.result else []
        note = partial(Text, style=NOTE, colour=FADED, align="centre")
        names = Text(" · ".join(avatar.name for avatar in seated), align="centre")
        return Column(
            note(" · ".join([when(say, record.saved), *deal])),
            Row(*(portrait(avatar, 64) for avatar in seated), gap=4, align="centre"),
            Column(names, note(variant(say, record.setup)), gap=0),
            Column(Text(standing(say, self._saved), SUBHEADING, INK, "centre"), note(details(say, self._saved)), gap=0),
        )

    def footer(self) -> Box:
        context = self.context
        path, summary, _ = self._saved
        upper: list[FooterButton] = []
        if not summary.result:
            upper.append(
                ("button.continue", partial(context.navigation.open, OrdinaryGame(context.household, path)), "main")
            )
        for key, way in ways_to_look_back(context, summary).items():
            upper.append((key, partial(context.navigation.open_saved, path, way), "paper"))
        is_resigned = not summary.result and summary.setup.people
        name = context.translator(summary.setup).name(self._own_seat)
        delete = partial(
            context.open, Confirm, f"history.{'abandon' if is_resigned else 'delete'}", self._delete, name=name
        )
        lower = self.buttons(("history.delete_yes", delete, "paper"), ("button.back", self.back, "paper"))
        return Column(self.buttons(*upper), lower)

    @property
    def _own_seat(self) -> int:
        """The seat of whoever is playing, or else of the game's first person."""
        profiles = self._saved.summary.setup.profiles
        return min(profiles, key=lambda seat: profiles[seat] != self.context.profile.id, default=0)

    def _delete(self) -> None:
        try:
            self.context.household.delete(self._saved.path, self._own_seat)
        except BadInput as error:
            self.context.tell(phrase("history.not_deleted", cause=cause(error)))
        else:
            self.back()


class RefusedSheet(Page):
    """Says why a file in the history won't open."""

    width = 760
    close_key = "button.back"

    def __init__(self, context: AppContext, refused: RefusedFile) -> None:
        self._refused = refused
        super().__init__(context)

    def title(self) -> str:
        return self.say("history.refused_title")

    def content(self) -> Box:
        path, reason = self._refused
        return Column(
            Text(self.say(refusal(path, reason)), align="centre"),
            Text(self.say("history.folder", folder=str(path.parent)), NOTE, FADED, "centre"),
        )
