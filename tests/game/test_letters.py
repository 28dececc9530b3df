import pytest

from game.core.letters import cut, is_emoji, letters, printable

EMOJI = (
    "👩\u200d👩\u200d👧",
    "❤\ufe0f",
    "👍🏽",
    "🇲🇽",
    "1\ufe0f\u20e3",
    "⭐",
    "\U0001fae8",
    "🏴\U000e0067\U000e0062\U000e007f",
)


@pytest.mark.parametrize("emoji", EMOJI)
def test_an_emoji_is_one_letter_and_is_kept_or_left_whole(emoji):
    name = f"A{emoji}{emoji}n\u0303"
    assert printable(name) == name
    assert letters(name) == ["A", emoji, emoji, "n\u0303"]
    assert list(map(is_emoji, letters(name))) == [False, True, True, False]
    cuts = [cut(name, longest) for longest in range(len(name) + 1)]
    assert set(cuts) == {"", "A", f"A{emoji}", f"A{emoji}{emoji}", name}
    assert all(len(each) <= longest for longest, each in enumerate(cuts))


def test_control_characters_become_spaces():
    assert printable("a\nb\x1bc\u202ed\ud800") == "a b c d "
