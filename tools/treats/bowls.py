"""Draws what is served in a bowl, a pot or a cup."""

from tools.portraits.svg import (
    COBALT,
    LEAF,
    MARIGOLD,
    PAPER,
    ROSE,
    TEAL,
    both,
    dot,
    fill,
    flower,
    line,
    moved,
    oval,
    ring,
)
from tools.treats.shapes import (
    CINNAMON,
    CLAY,
    DARK_CLAY,
    GLAZE,
    GREEN,
    LIME,
    MEAT,
    PINK,
    RED,
    STEM,
    WHITE,
    around,
    at,
    ball,
    bowl,
    chile,
    chunk,
    cinnamon,
    cube,
    cup,
    darker,
    edged,
    flame,
    garnish,
    grains,
    leaf,
    lighter,
    lime,
    plate,
    radish,
    scatter,
    shaded,
    sprig,
    steam,
    strewn,
    taco,
)


def arroz() -> str:
    """Draw rice pudding in a talavera bowl, with cinnamon and raisins."""
    rice = (
        moved(f"translate({x} {y}) rotate({n * 67})", line("M-1.5 0H1.5", "#E4CFA2" if n % 2 else WHITE, 2))
        for n, (x, y) in enumerate(scatter(50, 42, 34, 11, 60))
    )
    return (
        fill("M33 82L31 91Q50 97 69 91L67 82Z", COBALT)
        + fill("M5 46C6 100 94 100 95 46Z", GLAZE)
        + fill("M86 52Q80 80 50 86.5C74 87 94 73 95 46Z", COBALT)
        + flower(50, 73, 8.4, PAPER, MARIGOLD, 8)
        + both(flower(26, 68, 6, PAPER, MARIGOLD), leaf(33, 72, 14, 0.7, "#9CC0EE"))
        + oval(50, 46, 45, 15, "#8FB4E6")
        + fill("M10 46C16 36 30 26 50 26C70 26 84 36 90 46C86 62 14 62 10 46Z", "#D9BF8C")
        + fill("M11 46C17 36 30 27.2 50 27.2C70 27.2 83 36 89 46C84 61 16 61 11 46Z", "#FBEFD0")
        + "".join(rice)
        + grains(47, 38, 15, 6, 60, 0.8, "#B8733A")
        + "".join(oval(x, y, 2.8, 2, "#5E2A26") for x, y in ((27, 45), (42, 51), (70, 48), (36, 35)))
        + cinnamon(58, 42, 36, 37)
    )


def salsa() -> str:
    """Draw red salsa in a little dish on three feet, with a tomato and a chile."""
    tomato = ball(0, 0, 19, "#E23A22") + at(1, -15, around(5, leaf(0, 0, 0, 0.9, STEM)), flat=0.6)
    return (
        at(66, 30, tomato, size=1.15)
        + both(edged("M22 72L20 88Q25 92 30 88L36 76Z", "#E8D8B8", "#B9A58A", 0.8))
        + edged("M7 54C8 96 92 96 93 54Z", "#F6ECD6", "#B9A58A", 0.8)
        + "".join(flower(50 + n * 15, 78 - n * n * 2, 4.4, GLAZE, MARIGOLD) for n in range(-2, 3))
        + oval(50, 53, 44, 18, GLAZE)
        + oval(50, 53, 39.6, 14.6, "#9E1C10")
        + oval(50, 54.4, 38, 13, RED)
        + strewn(50, 54, 30, 9, 20, cube(WHITE, 1.7), leaf(0, 0, 0, 0.45, LIME), cube("#F07A3C"))
        + at(27, 29, chile(GREEN, 9), turn=-28, size=0.56)
    )


def pozole() -> str:
    """Draw red broth with hominy, lettuce and radishes."""
    kernel = oval(0, 0, 4.4, 3.5, "#D9B070") + oval(-0.3, -0.5, 3.9, 2.9, "#FFF3D0")
    lettuce = strewn(58, 32, 13, 8, 30, line("M-6 0Q0 -4 6 0", LIME, 2.6), line("M-6 0Q0 3 6 0", "#CDE68A", 2.2))
    return (
        bowl(CLAY, "#C4301A")
        + strewn(48, 48, 33, 11, 24, kernel, kernel, chunk("#C98458", 0.8))
        + lettuce
        + radish(27, 30, 11)
        + radish(40, 35, 10)
        + lime(81, 30, 12)
    )


def mole() -> str:
    """Draw a drumstick under dark mole and sesame, beside red rice."""
    bone = line("M0 0H24", "#B9A58A", 8.4) + dot(25, -3.4, 5.4, "#B9A58A") + dot(25, 3.4, 5.4, "#B9A58A")
    bone += line("M0 0H24", WHITE, 6.4) + dot(25, -3.4, 4.4, WHITE) + dot(25, 3.4, 4.4, WHITE)
    meat = shaded("M-28 0C-28 -26 10 -22 28 -6V6C10 22 -28 26 -28 0Z", "#6A2A16")
    sesame = strewn(-4, -1, 17, 10, 22, oval(0, 0, 1.8, 0.95, "#FBE9C2"))
    return (
        plate(62, 29)
        + fill("M12 56C12 28 46 28 48 54Z", "#E8843A")
        + strewn(29, 45, 12, 8, 26, line("M-1.4 0H1.4", "#FBC07A", 1.7), dot(0, 0, 1.5, GREEN), dot(0, 0, 1, RED))
        + fill("M17 64C14 50 40 48 56 48C92 46 92 72 72 78C56 88 22 82 17 64Z", "#451A0E")
        + at(48, 55, at(22, 0, bone), meat, line("M-20 -6Q-14 -14 -3 -13", "#B0663C", 2.4), sesame, turn=-40)
    )


def frijoles() -> str:
    """Draw black beans in a tall clay pot."""
    bean = line("M-2.4 0Q0 1.8 2.4 0", "#2E1A26", 5.4) + line("M-2.4 -.8Q-1 .2 .6 .2", "#9A7C96", 1.1)
    return (
        both(line("M22 46C0 40 2 70 16 68", DARK_CLAY, 6))
        + at(50, 64, shaded("M-26 -28C-48 -8 -42 32 -14 32H14C42 32 48 -8 26 -28Z", CLAY))
        + line("M15 62Q50 76 85 62M18 80Q50 93 82 80", MARIGOLD, 1.8)
        + "".join(flower(50 + n * 13, 78 - n * n * 1.2, 4.6, PAPER, LEAF) for n in range(-2, 3))
        + oval(50, 34, 34, 17, "#DB7C48")
        + oval(50, 34, 29, 13, "#6A3A34")
        + strewn(50, 31, 24, 11, 34, bean)
        + sprig(54, 22, 1.35)
    )


def caldo() -> str:
    """Draw golden broth with corn, carrots and courgette, steaming."""
    corn = around(11, dot(9, 0, 3.6, "#C98A1A"), dot(9, 0, 2.8, "#FBD04A")) + dot(0, 0, 6, "#FFF3D0")
    carrot = dot(0, 0, 6, "#E2601A") + dot(0, 0, 3, "#FB9E4C")
    courgette = dot(0, 0, 7.4, LEAF) + dot(0, 0, 5.6, "#DDEBA8")
    return (
        bowl(TEAL, "#EDB53C")
        + at(34, 42, corn, size=1.15, flat=0.8)
        + "".join(at(x, y, carrot, flat=0.7) for x, y in ((78, 47), (39, 57), (56, 36)))
        + "".join(at(x, y, courgette, flat=0.7) for x, y in ((68, 54), (18, 48)))
        + at(55, 50, chunk("#F6E2BC", 1.4))
        + at(68, 40, chunk("#F6E2BC", 1.2), turn=40)
        + "".join(steam(x, y) for x, y in ((34, 23), (50, 21), (66, 23)))
    )


def birria() -> str:
    """Draw a red taco that is being dipped in its broth."""
    return (
        bowl("#4A4550", "#8E1E12", MARIGOLD)
        + strewn(50, 48, 34, 11, 16, oval(0, 0, 3, 1.5, "#E2601A"), spin=0)
        + taco(52, 33, -38, 0.8, "#6E2A16", "#EE8436")
        + fill("M22 51Q36 56 56 48Q64 58 50 62Q30 62 22 57Z", "#8E1E12")
        + line("M24 53Q38 59 54 51", "#E2601A", 1.6)
        + garnish(68, 52, 14, 6, 12)
    )


def esquites() -> str:
    """Draw a cup of corn kernels with cream, chile and a spoon."""
    kernel = cube("#D9981E", 4) + cube("#FBD04A", 3.1)
    return (
        line("M60 34L78 7", PINK, 5)
        + fill("M22 46C24 10 76 10 78 46L50 56Z", "#D9981E")
        + strewn(50, 37, 25, 16, 56, kernel)
        + edged("M36 26Q38 16 48 15Q50 9 55 12Q64 18 63 27Q58 34 52 30Q42 35 36 26Z", WHITE, "#D9BF8C", 0.7)
        + grains(50, 23, 11, 7, 20, 1.1, RED)
        + cup("#F6F1E6", 44, 30)
        + line("M26 64Q50 74 74 64", GREEN, 4)
        + line("M28 73Q50 82 72 73", RED, 4)
        + lime(22, 83, 13)
    )


def pinole() -> str:
    """Draw a sack of toasted maize flour, with an ear of blue corn."""
    sack = "#C9A066"
    kernels = (oval(x * 5, y * 5.4, 2.3, 2.4, "#7C6CB8") for x in (-1, 0, 1) for y in range(-4, 5))
    cob = (
        line("M0 -19V19", "#3E3470", 17) + "".join(kernels) + leaf(0, 28, -125, 2.4, LIME) + leaf(0, 28, -55, 2.4, LIME)
    )
    return (
        at(44, 66, shaded("M-29 -24C-44 6 -40 28 -20 29H20C40 28 44 6 29 -24Z", sack))
        + oval(44, 41, 33, 10, darker(sack, 0.35))
        + edged("M15 42Q32 28 40 12Q44 7 48 12Q56 28 73 42Q44 56 15 42Z", "#F0D29A", "#C9A066", 0.7)
        + fill("M47 12Q56 28 73 42Q62 48 52 49Q54 30 47 12Z", "#DDB672")
        + grains(43, 34, 14, 10, 26, 0.7, CINNAMON)
        + line("M13 44Q44 60 75 44", darker(sack), 10)
        + line("M13 43Q44 59 75 43", lighter(sack, 0.3), 7.4)
        + line("M10 71Q44 83 78 71", ROSE, 3)
        + line("M10 78Q44 90 78 78", TEAL, 3)
        + at(76, 66, cob, turn=20)
    )


def carnitas() -> str:
    """Draw pork in a copper cauldron over a fire."""
    copper = "#DB7A3C"
    return (
        both(ring(13, 36, 8, darker(copper, 0.3), 3.4))
        + fill("M10 42L20 72C30 86 70 86 80 72L90 42Z", copper)
        + fill("M78 50L66 80Q76 77 80 72L90 42Z", darker(copper))
        + grains(46, 67, 25, 9, 26, 1.3, lighter(copper, 0.35))
        + oval(50, 41, 41, 16, lighter(copper, 0.4))
        + oval(50, 41, 37, 12.6, darker(copper, 0.55))
        + strewn(50, 34, 26, 12, 15, chunk("#B8692E", 1.5), chunk(MEAT, 1.4), chunk("#D99A58", 1.4))
        + sprig(50, 21, 1.1)
        + flame(30, 96, 0.7, -10)
        + flame(70, 96, 0.7, 10)
        + flame(50, 98, 0.85)
    )
