"""Table maps: ours, re-saved ones and bad ones."""

import base64
import gzip
import os
import re
import shutil
import struct
import subprocess
import tempfile
import zlib
from itertools import combinations
from pathlib import Path

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.events import STOCK
from game.core.files import ASSETS
from game.modes.ordinary import OrdinaryGame
from game.records.setup import GameSetup
from game.registry import GAMES
from scenes.cards.layout import fitted
from scenes.engine import table_map, tiled_file
from scenes.engine.backdrop import backdrop
from scenes.engine.canvas import Canvas
from scenes.engine.table_map import EXTRA_CLOTHS
from scenes.engine.tiled_file import TABLES
from scenes.games.registry import LAYOUTS, built_in_table, table_for
from tests.support import require, torn
from tools.maps import maps

MAP = (TABLES / "spite-2.tmx").read_text(encoding="utf-8")
STOCK_AT = re.search(r'name="stock" x="\d+" y="\d+" width="\d+" height="\d+"', MAP)[0]
TWO_SEATS = GameSetup.of("spite", ("human", "human"))


def read(folder, text):
    path = Path(folder) / "mine.tmx"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return table_for(TWO_SEATS, path)


def appearance(table):
    pictures = [pygame.image.tobytes(backdrop(table, choice, (320, 180)), "RGB") for choice in ("felt", "cloth")]
    return pictures, {name: [round(side, 1) for side in rect] for name, rect in table.slots.items()}


def painted(table, choice):
    return zlib.crc32(pygame.image.tobytes(backdrop(table, choice, (320, 180)), "RGB"))


def encoded(attributes, pack):
    def layer(match):
        return f"<data {attributes}>{pack([int(tile) for tile in match[1].split(',')])}</data>"

    return re.sub(r'<data encoding="csv">(.*?)</data>', layer, MAP, flags=re.DOTALL)


def packed(compression, squeeze):
    def pack(tiles):
        return "\n " + base64.b64encode(squeeze(struct.pack(f"<{len(tiles)}I", *tiles))).decode()

    return encoded(f'encoding="base64" {compression}', pack)


def grouped():
    moved = re.sub(r' x="(\d+)" y="(\d+)"', lambda m: f' x="{int(m[1]) - 30.5}" y="{int(m[2]) + 12}"', MAP)
    moved = moved.replace("<objectgroup ", '<group offsetx="20.5"><group offsety="-12"><objectgroup offsetx="10" ')
    moved = moved.replace("</objectgroup>", "</objectgroup></group></group>")
    moved = moved.replace('<layer id="1"', '<group offsetx="-7.5"><layer offsetx="7.5" id="1"')
    return moved.replace("</layer>", "</layer></group>", 1)


def rotated():
    x, y, width, height = map(int, re.findall(r"\d+", STOCK_AT))
    return MAP.replace(
        STOCK_AT, f'name="stock" x="{x + width}" y="{y}" width="{height}" height="{width}" rotation="90"'
    )


def test_the_built_in_maps_are_what_the_tool_writes():
    assert {path.name: path.read_text(encoding="utf-8") for path in TABLES.glob("*.tmx")} == maps()


@pytest.mark.parametrize("window", [(1280, 720), (1024, 768), (3440, 1440), (3840, 2160), (500, 900)])
@pytest.mark.parametrize(
    ("game", "seats"), [(name, seats) for name, game in GAMES.items() for seats in game.seat_counts]
)
def test_every_table_fits_the_window_with_no_two_places_overlapping(game, seats, window):
    bounds = Canvas(window).bounds
    names = LAYOUTS[game].slot_names(seats)
    slots = fitted(built_in_table(game, seats), bounds)
    assert all(bounds.contains(slots[name].stretched) for name in names)
    # Malilla's stock and turned card lie in the middle only while there is no trick.
    cached = [name for name in names if game == "spite" or name not in ("stock", "turned")]
    assert not [
        pair for pair in combinations(cached, 2) if slots[pair[0]].stretched.colliderect(slots[pair[1]].stretched)
    ]


@pytest.mark.parametrize(
    "saved",
    [
        packed("", bytes),
        packed('compression="zlib"', zlib.compress),
        packed('compression="gzip"', gzip.compress),
        encoded("", lambda tiles: "".join(f'<tile gid="{tile}"/>' for tile in tiles)),
        grouped(),
        rotated(),
        MAP.replace("\n", "\r\n").encode("utf-8-sig"),
        MAP.replace("UTF-8", "UTF-16").encode("utf-16"),
        "\n " + MAP.replace('name="hand:0"', 'name=" Hand: 0 " class="pile"').replace('value="felt"', 'value="Felt "'),
        MAP.replace(
            'source="felt.tsx"/>',
            'tilewidth="120" tileheight="120"><image source="felt.png" width="720" height="720"/></tileset>',
        ),
    ],
    ids=["base64", "zlib", "gzip", "xml", "groups", "rotated", "windows", "utf-16", "typed", "embedded"],
)
def test_a_re_saved_map_gives_the_same_table(tmp_path, saved):
    assert appearance(read(tmp_path, saved)) == appearance(built_in_table("spite", 2))


def test_a_map_re_saved_by_tiled_itself_gives_the_same_table(tmp_path):
    require("tiled")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
    command = ["tiled", "--embed-tilesets", "--export-map", "tmx", TABLES / "spite-2.tmx", tmp_path / "saved.tmx"]
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=120)
    assert appearance(table_for(TWO_SEATS, tmp_path / "saved.tmx")) == appearance(built_in_table("spite", 2))


@pytest.mark.parametrize("path", sorted(TABLES.glob("*.tmx")), ids=lambda path: path.stem)
def test_every_choice_of_table_looks_different_on_every_map(path):
    table = table_map.read_table(path, [])
    choices = ("felt", "cloth", *EXTRA_CLOTHS, "no such table")
    assert len({painted(table, choice) for choice in choices}) == len(choices)


@pytest.mark.parametrize("cloth", EXTRA_CLOTHS)
def test_an_extra_cloth_is_dark_under_white_text_and_is_on_the_phone_too(cloth):
    middle = backdrop(built_in_table("spite", 2), cloth, (1280, 720)).subsurface(32, 32, 1216, 656)
    assert max(pygame.image.tobytes(pygame.transform.smoothscale(middle, (152, 82)), "RGB")) < 120
    rule = f'body[data-table="{cloth}"]::before {{ border-image-source: url({cloth}.png); }}'
    assert rule in (ASSETS / "phone" / "page.css").read_text(encoding="utf-8")


def test_an_extra_cloth_is_read_only_when_it_is_chosen(tmp_path, monkeypatch):
    opened = set()
    sheet = tiled_file._sheet
    monkeypatch.setattr(tiled_file, "_sheet", lambda path, changed: opened.add(path.stem) or sheet(path, changed))
    table = read(tmp_path, MAP)
    appearance(table)
    assert opened == {"felt", "cloth"}
    painted(table, "noche")
    assert opened == {"felt", "cloth", "noche"}


@pytest.mark.parametrize(
    "text", [MAP, re.sub(r'<layer id="2".*</layer>', "", MAP, flags=re.DOTALL)], ids=["both", "felt"]
)
def test_a_players_map_with_copies_of_our_tiles_takes_an_extra_cloth(tmp_path, text):
    for name in ("felt.png", "felt.tsx", "cloth.png", "cloth.tsx"):
        shutil.copy(TABLES / name, tmp_path)
    assert painted(read(tmp_path, text), "hule") == painted(built_in_table("spite", 2), "hule")


def test_flipped_tiles_stay_flipped_in_an_extra_cloth(tmp_path):
    flipped = MAP.replace("\n37,", f"\n{37 + 1 + 2**31},")
    named = flipped.replace("cloth", "tenango")
    assert painted(read(tmp_path, flipped), "tenango") == painted(read(tmp_path, named), "tenango")
    assert painted(read(tmp_path, flipped), "tenango") != painted(read(tmp_path, MAP), "tenango")


def test_a_tileset_s_offset_is_kept_in_an_extra_cloth(tmp_path):
    for name in ("cloth.tsx", "tenango.tsx"):
        text = (TABLES / name).read_text(encoding="utf-8")
        (tmp_path / name).write_text(text.replace("<image", '<tileoffset x="40" y="-25"/><image'), encoding="utf-8")
    shifted = painted(read(tmp_path, MAP), "tenango")
    assert shifted == painted(read(tmp_path, MAP.replace("cloth", "tenango")), "tenango")
    assert shifted != painted(built_in_table("spite", 2), "tenango")


def test_a_players_own_art_is_kept_under_an_extra_cloth_even_if_its_file_has_gone(tmp_path):
    shutil.copy(TABLES / "cloth.tsx", tmp_path)
    pygame.image.save(pygame.transform.invert(pygame.image.load(TABLES / "cloth.png")), tmp_path / "cloth.png")
    table = read(tmp_path, MAP)
    assert painted(table, "hule") == painted(table, "cloth")
    (tmp_path / "cloth.png").unlink()
    assert painted(table, "noche") == painted(table, "cloth")


def test_a_maps_own_layer_for_an_extra_cloth_is_drawn_as_it_is(tmp_path):
    table = read(tmp_path, MAP.replace('value="felt"', 'value="noche"'))
    assert painted(table, "noche") == painted(built_in_table("spite", 2), "felt")


def test_a_players_own_map_places_the_piles(driver, tmp_path):
    own = read(tmp_path, MAP.replace(STOCK_AT, 'name="stock" x="300" y="150" width="150" height="210"'))
    driver.app.navigator.open(OrdinaryGame(driver.context.household, GameSetup.of("spite", ("human", "human"))), own)
    assert driver.table.client.piles.sprites[STOCK][0].home[:3] == pytest.approx((125, 85, 70))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not well-formed XML"),
        ("<html/>", "not a Tiled map"),
        ('{"type": "map"}', "is JSON"),
        (" " * 2_000_001, "larger than 2,000,000 bytes"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
        (MAP.replace('infinite="0"', 'infinite="1"'), "untick Infinite"),
        (MAP.replace("orthogonal", "isometric"), "must be Orthogonal"),
        (MAP.replace('width="32"', 'width="99999"'), "needs a width from 1 to 128"),
        (MAP.replace(' width="32"', "", 1), "needs a width from 1 to 128, and has none"),
        (MAP.replace('tilewidth="120"', 'tilewidth="8000"'), "use tiles of the map's size"),
        (packed('compression="zstd"', bytes), "'zstd'; set Tile Layer Format to CSV"),
        (packed('compression="zlib"', lambda _: zlib.compress(bytes(10**8))), "don't fill the map"),
        (MAP.replace("1,2,3", "1,x,3"), "tiles of the layer 'felt' are damaged"),
        (MAP.replace("1,2,3", "1,999,3"), "none of the map's tilesets"),
        (MAP.replace("felt.tsx", "lost.tsx"), "can't read lost.tsx"),
        (MAP.replace("side:1", "side:2"), "needs rectangles named side:1$"),
        (MAP.replace('name="centre"', 'name="stock"'), "two objects are named stock"),
        (MAP.replace(STOCK_AT, 'name="stock" width="NaN"'), "'stock' needs a width"),
        (MAP.replace(STOCK_AT, 'name="stock" x="9" y="9"'), "stock must be a rectangle"),
        (MAP.replace(STOCK_AT, 'name="stock" x="9000" width="99" height="99"'), "stock lies outside"),
        (MAP.replace(STOCK_AT, 'template="pile.tx"'), "choose Detach"),
        (MAP.replace("</map>", '<imagelayer name="photo"/></map>'), "'photo' is an image layer"),
        (MAP.replace("</map>", "<group>" * 5000 + "</group>" * 5000 + "</map>"), "nested more than 16"),
    ],
    ids=lambda value: value if len(value) < 45 else "map",
)
def test_a_bad_map_is_refused_with_what_to_change(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, text)


@settings(max_examples=120)
@given(
    st.sampled_from([match.span(1) for match in re.finditer(r'="([^"]*)"', MAP)]),
    st.sampled_from(["", "0", "-1", "1.5", "1e99", "nan", "7", "4000", "x", ".", "é" * 300]),
)
def test_a_map_with_any_attribute_changed_draws_or_gives_our_own_error(span, value):
    with tempfile.TemporaryDirectory() as folder:
        try:
            assert backdrop(read(folder, MAP[: span[0]] + value + MAP[span[1] :]), "felt", (64, 36)).size == (64, 36)
        except BadInput as error:
            assert "mine.tmx" in str(error)


@settings(max_examples=120)
@given(st.data())
def test_a_map_with_its_bytes_torn_draws_or_gives_our_own_error(data):
    with tempfile.TemporaryDirectory() as folder:
        try:
            text = torn(data, MAP.encode()).decode("latin-1")
            assert backdrop(read(folder, text), "felt", (64, 36)).size == (64, 36)
        except BadInput as error:
            assert "mine.tmx" in str(error)
