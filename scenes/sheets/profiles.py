"""Choosing a person from the household's profiles, and giving a profile its name and face."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from game.household.profiles import FACES, Profile
from game.records.setup import LONGEST_NAME
from scenes.engine.theme import INK, LABEL, PAPER, Style
from scenes.sheets.confirm import Confirm
from scenes.ui.avatars import Avatar, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.layout import Box, Column, Grid, Row, Text
from scenes.ui.page import FooterButton, Page
from scenes.ui.widgets import Button, Field, icon, portrait


def portrait_button(
    avatar: Avatar,
    action: Callable[[], object],
    side: float,
    style: Style = LABEL,
    is_chosen: bool = False,
    spoken: str = "",
) -> Button:
    """Return a button that shows a face above a name."""
    face = Column(portrait(avatar, side), Text(avatar.name, style, INK, "centre"), gap=2, centred=True)
    return Button(avatar.name, action, face=face, spoken=spoken, is_chosen=is_chosen, padding=(7, 7))


class ProfileEditor(Page):
    """Edits a profile's name and face, and saves it when the player is done."""

    width = 860

    def __init__(self, context: AppContext, profile: Profile, then: Callable[[Profile], object] | None = None) -> None:
        """Edit a profile, which may be a new one. `then` is called with it once it is saved."""
        self._profile = profile
        self._then = then
        super().__init__(context)

    def title(self) -> str:
        return self.say("profiles.edit_title")

    def content(self) -> Box:
        profile = self._profile
        name = Field(profile.name, self.say("profiles.name"), LONGEST_NAME, self._rename, width=440)
        faces = (
            Button(
                self.say(f"portrait.{face}"),
                partial(self._pick, face),
                face=portrait(profile_avatar(replace(profile, face=face), self.say), 80),
                is_chosen=face == profile.face,
                padding=(8, 8),
            )
            for face in FACES
        )
        return Column(Row(portrait(profile_avatar(profile, self.say), 104), name, align="centre"), Grid(faces, 7))

    def footer(self) -> Box:
        profile = self._profile
        buttons: list[FooterButton] = [("button.done", self._save, "main"), ("button.back", self.back, "paper")]
        if (
            self.context.household.profiles.get(profile.id)
            and len(self.context.household.profiles.offered(profile.id)) > 1
        ):
            ask = partial(
                self.context.open, Confirm, "profiles.remove", self._remove, name=profile.shown_name(self.say)
            )
            buttons.append(("profiles.remove_yes", ask, "paper"))
        return self.buttons(*buttons)

    def _rename(self, name: str) -> None:
        self._profile = replace(self._profile, name=name)
        self.refresh()

    def _pick(self, face: str) -> None:
        self._profile = replace(self._profile, face=face)
        self.refresh()

    def _save(self) -> None:
        profile = replace(self._profile, name=self._profile.name.strip())
        self.context.save_profile(profile)
        self.back()
        if self._then:
            self._then(profile)

    def _remove(self) -> None:
        context = self.context
        context.household.profiles.set_removed(self._profile.id, True)
        if context.profile.is_removed:
            context.change(profile=context.household.profiles.offered()[0].id)
        context.refresh()
        self.back()


class ProfilePicker(Page):
    """Shows the household's profiles, and a way to add one. Picking one closes it."""

    width = 1060
    _can_add = True
    _title = "profiles.who"

    def __init__(
        self,
        context: AppContext,
        pick: Callable[[Profile], object],
        chosen: str,
        taken: Collection[str] = (),
        extras: Sequence[FooterButton] = (),
    ) -> None:
        """Offer every profile but the `taken` ones. The `extras` go in the footer."""
        self._on_pick = pick
        self._chosen = chosen
        self._taken = taken
        self._extras = extras
        ids = [profile.id for profile in self._offered(context)]
        super().__init__(context, ids.index(chosen) if chosen in ids else 0)

    def _offered(self, context: AppContext) -> list[Profile]:
        return [each for each in context.household.profiles.offered(context.profile.id) if each.id not in self._taken]

    def title(self) -> str:
        return self.say(self._title)

    def content(self) -> Box:
        buttons = [
            portrait_button(
                self.context.avatar_of(profile.id),
                partial(self._pick, profile),
                96,
                is_chosen=profile.id == self._chosen,
            )
            for profile in self._offered(self.context)
        ]
        if self._can_add:
            label = self.say("profiles.new")
            face = Column(icon("plus", 56, PAPER), Text(label, LABEL, PAPER, "centre"), centred=True)
            buttons.append(Button(label, self._add, "offer", face))
        return Grid(buttons, 6, align="centre")

    def footer(self) -> Box:
        extras = list(self._extras)
        if self._can_add and self.context.household.profiles.removed():
            extras.append(("profiles.bring_back", partial(self.context.open, RemovedPeople), "paper"))
        return self.buttons(*extras, ("button.back", self.back, "paper"))

    def resume(self) -> None:
        self.refresh()

    def _add(self) -> None:
        self.context.open(ProfileEditor, self.context.household.profiles.blank(self.context.profile.id), self._pick)

    def _pick(self, profile: Profile) -> None:
        self.back()
        self._on_pick(profile)


class RemovedPeople(ProfilePicker):
    """Shows the profiles that have been removed. Picking one brings it back, with all its records."""

    _can_add = False
    _title = "profiles.bring_back_title"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, self._bring_back, "")

    def _offered(self, context: AppContext) -> list[Profile]:
        return context.household.profiles.removed()

    def _bring_back(self, profile: Profile) -> None:
        self.context.household.profiles.set_removed(profile.id, False)
        self.context.refresh()
