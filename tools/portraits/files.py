"""Every portrait and the icon, by its path under assets."""

from tools.portraits.animals import ANIMALS
from tools.portraits.family import FAMILY
from tools.portraits.icon import icon
from tools.portraits.moods import REACTIONS, RESTING
from tools.portraits.players import PEOPLE
from tools.portraits.svg import document


def drawings() -> dict[str, str]:
    files = {"icon": icon()}
    for member in FAMILY:
        files[f"portraits/{member.__name__}"] = member(RESTING)
        for name, mood in REACTIONS.items():
            files[f"portraits/{member.__name__}-{name}"] = member(mood)
    # Profiles keep these numbers, so a new face goes at the end.
    for number, draw in enumerate((*PEOPLE, *ANIMALS), 1):
        files[f"portraits/face-{number:02}"] = draw()
    return {f"{name}.svg": document(body) for name, body in files.items()}
