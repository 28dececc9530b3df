"""Choosing a person from the household's profiles, and giving a profile its name and face."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.household.profiles import FACES, Profile
from game.records.setup import LONGEST_NAME
from scenes.engine.canvas import Canvas, rect_at
from scenes.engine.theme import GAP, MARGIN, ROW
from scenes.sheets.confirm import Confirm
from scenes.ui.avatars import draw_portrait, profile_avatar
from scenes.ui.context import AppContext
from scenes.ui.old_page import FooterButton, Page, centred
from scenes.ui.old_widgets import Button, Choice, Field, PortraitButton, Widget

_ACROSS = 6
_PER_PAGE = 2 * _ACROSS - 1
_CELL = (146, 146)


def _grid(count: int, across: int, midtop: tuple[float, float], size: tuple[float, float]) -> list[FRect]:
    """Return cells in rows, each row centred."""
    cells = []
    for i in range(count):
        row, column = divmod(i, across)
        in_row = min(across, count - row * across)
        x = midtop[0] + (column - in_row / 2) * (size[0] + GAP) + GAP / 2
        cells.append(FRect((x, midtop[1] + row * (size[1] + GAP)), size))
    return cells


class ProfileEditor(Page):
    """Edits a profile's name and face, and saves it when the player is done."""

    def __init__(self, context: AppContext, profile: Profile, then: Callable[[Profile], object] | None = None) -> None:
        """Edit a profile, which may be a new one. `then` is called with it once it is saved."""
        self._profile = profile
        self._then = then
        super().__init__(context, centred(860, 520))

    def build(self) -> list[Widget]:
        profile = self._profile
        box = rect_at((self.sheet.centerx + 56, self.sheet.y + 140), 380, 48)
        widgets: list[Widget] = [Field(box, profile.name, self.say("profiles.name"), LONGEST_NAME, self._rename)]
        cells = _grid(len(FACES), 7, (self.sheet.centerx, self.sheet.y + 212), (98, 98))
        for face, cell in zip(FACES, cells, strict=True):
            avatar = profile_avatar(replace(profile, face=face), self.say)
            pick = partial(self._pick, face)
            widgets.append(
                PortraitButton(
                    cell, "", pick, spoken=self.say(f"portrait.{face}"), avatar=avatar, is_chosen=face == profile.face
                )
            )
        buttons: list[FooterButton] = [("button.done", self._save, "main"), ("button.back", self.back, "paper")]
        if (
            self.context.household.profiles.get(profile.id)
            and len(self.context.household.profiles.offered(profile.id)) > 1
        ):
            ask = partial(
                self.context.open, Confirm, "profiles.remove", self._remove, name=profile.shown_name(self.say)
            )
            buttons.append(("profiles.remove_yes", ask, "paper"))
        return widgets + self.footer(*buttons, centre=True)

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

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say("profiles.edit_title"))
        draw_portrait(
            canvas, profile_avatar(self._profile, self.say), (self.sheet.centerx - 200, self.sheet.y + 140), 104
        )


class ProfilePicker(Page):
    """Shows the household's profiles, and a way to add one. Picking one closes it."""

    is_grid = True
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
        self._page, focus = divmod(ids.index(chosen) if chosen in ids else 0, _PER_PAGE)
        rows = 1 if len(ids) < _ACROSS else 2
        super().__init__(context, centred(1060, 190 + rows * (_CELL[1] + GAP)), focus)

    def _offered(self, context: AppContext) -> list[Profile]:
        return [each for each in context.household.profiles.offered(context.profile.id) if each.id not in self._taken]

    def build(self) -> list[Widget]:
        profiles = self._offered(self.context)
        pages = range(max(1, -(-len(profiles) // _PER_PAGE)))
        self._page = min(self._page, pages[-1])
        shown = profiles[self._page * _PER_PAGE :][:_PER_PAGE]
        cells = _grid(len(shown) + self._can_add, _ACROSS, (self.sheet.centerx, self.sheet.y + 96), _CELL)
        widgets: list[Widget] = []
        for profile, cell in zip(shown, cells, strict=False):
            avatar = profile_avatar(profile, self.say)
            pick = partial(self._pick, profile)
            widgets.append(PortraitButton(cell, avatar.name, pick, avatar=avatar, is_chosen=profile.id == self._chosen))
        extras = list(self._extras)
        if self._can_add:
            widgets.append(Button(cells[-1], self.say("profiles.new"), self._add, "offer"))
            if self.context.household.profiles.removed():
                extras.append(("profiles.bring_back", partial(self.context.open, RemovedPeople), "paper"))
        widgets += self.footer(*extras, ("button.back", self.back, "paper"), centre=True)
        if len(pages) > 1:
            box = FRect(self.sheet.right - MARGIN - 200, self.sheet.y + 28, 200, ROW)
            widgets.append(Choice(box, "", pages, self._page, partial(self._name_page, len(pages)), self._turn_to))
        return widgets

    def resume(self) -> None:
        self.refresh()

    def _name_page(self, pages: int, page: int) -> str:
        return self.say("history.page", page=page + 1, pages=pages)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.refresh()
        self._focus = len(self.widgets) - 1

    def _add(self) -> None:
        self.context.open(ProfileEditor, self.context.household.profiles.blank(self.context.profile.id), self._pick)

    def _pick(self, profile: Profile) -> None:
        self.back()
        self._on_pick(profile)

    def draw_contents(self, canvas: Canvas) -> None:
        self.draw_title(canvas, self.say(self._title))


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
