"""The full-length sota, caballo and rey, in the card's own coordinates."""

from tools.cards import cast, emblems, hands
from tools.cards.cast import LIVERIES
from tools.cards.horse import COATS, horse
from tools.cards.ornaments import ermine
from tools.cards.palette import BROWN, BUTTER, GOLD, RED, SAND, TAN, WHITE
from tools.cards.svg import cord, dots, flat, line, lozenges, oval, place, row, shape


def _held(suit: str, skin: str, lean: float = 0, reach: float = 1) -> str:
    """The suit's emblem in a hand at the origin. `lean` and `reach` fit the long emblems into the room there is."""
    if suit == "D":
        return place(emblems.coin(), 2, -42, 0.68) + place(hands.offering(skin), 2, -9)
    if suit == "H":
        return place(emblems.cup(2.4), 2, -50, 0.78) + place(hands.offering(skin), 2, -9)
    length = 132 * reach
    long = (
        place(emblems.sword(length), 0, 18 - length / 2)
        if suit == "S"
        else place(emblems.cudgel(fill=TAN), 0, -44 * reach, reach)
    )
    return place(long + place(hands.fist(skin), scale=0.9), turn=lean)


def _ground() -> str:
    return flat(oval(106, 326, 74, 7), SAND)


def sota(suit: str) -> str:
    person, livery = cast.sota(suit), LIVERIES[suit]
    hose = {"C": BUTTER, "D": RED, "H": WHITE, "S": GOLD}[suit]
    cape = shape("M96 108C66 130 50 196 44 250Q66 262 88 250Q126 262 162 244L144 110Z", livery.contrast)
    legs = (
        "M90 214C88 236 92 250 91 262C86 276 90 294 92 312H103C104 294 109 278 108 264C112 250 117 234 118 214Z"
        "M120 214C122 236 127 250 128 264C125 278 131 296 134 312H145C145 294 148 278 145 262C147 248 148 232 146 214Z"
    )
    boot = shape("M-9 0H9L6 22Q12 28 22 31Q25 37 18 37H-8L-6 22Z", BROWN) + shape("M-11 -6H11L10 5H-10Z", TAN, 1.7)
    skirt = "M96 172L78 222Q118 238 158 222L140 172Z"
    hem = "M81 214Q118 229 155 214L158 222Q118 238 78 222Z"
    puff = shape(oval(0, 0, 14, 17), livery.contrast) + flat(
        "M-6 -11Q-11 0 -6 11Q-4 0 -6 -11ZM0 -13Q-4 0 0 13Q4 0 0 -13ZM6 -11Q11 0 6 11Q4 0 6 -11Z", WHITE
    )
    return (
        _ground()
        + cape
        + shape(legs, hose)
        + place(boot, 97, 290, flip=True)
        + place(boot, 139, 290)
        + shape(skirt, livery.cloth)
        + flat("M118 174H139L155 219Q136 227 118 227Z", livery.shade)
        + line("M104 182L97 216M132 182L139 216", 1.2)
        + shape(hem, livery.trim, 1.7)
        + place(person.behind, 117, 76, 0.82)
        # Arms, then the doublet over them.
        + shape("M84 124L62 152Q60 158 65 162L88 176 94 166 78 154 94 138Z", livery.cloth)
        + shape("M142 134L158 164Q162 168 168 165L186 151 179 140 166 148 157 126Z", livery.cloth)
        + shape("M108 105L90 112C90 136 94 154 97 174H139C142 154 146 136 146 112L128 105Z", livery.cloth)
        + flat("M118 108H130L145 113C145 136 141 154 138 173H118Z", livery.shade)
        + shape(dots(row((118, 128), (118, 160), 4), 2.6), livery.trim, 1)
        # Belt and buckle.
        + shape("M95 168Q118 173 141 168L142 177Q118 182 94 177Z", BROWN, 1.7)
        + shape("M112 169H124V181H112Z", GOLD, 1.4)
        + place(puff, 87, 123, turn=28)
        + place(puff, 149, 123, turn=-24)
        + place(hands.resting(person.skin), 89, 170, 0.78, 20)
        + cord("M91 164L85 175", WHITE, 4, 1.4)
        # Neck and collar.
        + shape("M109 94V106L118 118 127 106V94Z", person.skin, 1.7)
        + shape("M118 116L108 103 97 109 105 122ZM118 116L128 103 139 109 131 122Z", WHITE, 1.6)
        + place(_held(suit, person.skin, 4, 0.95), 194, 138)
        + cord("M178 139L185 151", WHITE, 4.5, 1.4)
        + place(person.head, 117, 76, 0.82)
    )


def caballo(suit: str) -> str:
    person, livery = cast.rider(suit), LIVERIES[suit]
    cape = "M96 116C78 128 56 140 30 142Q36 152 32 164Q46 166 48 180Q70 176 92 186Z"
    blanket = "M80 196Q108 190 130 172L142 216Q120 234 92 232Z"
    leg = "M90 180C88 196 100 202 112 203L126 208 122 226H138L144 204Q145 196 138 193L118 178Z"
    boot = "M122 218H140L134 244Q140 249 149 250Q152 256 145 257L121 255Z"
    return (
        _ground()
        + shape(cape, livery.contrast)
        + line("M86 134Q66 152 46 156M86 150Q74 164 60 169", 1.2)
        # The raised arm passes behind the horse's neck.
        + shape("M112 122L134 106 148 85 158 92 144 116 124 138Z", livery.shade)
        + horse(COATS[suit], livery.contrast)
        + shape(blanket, livery.contrast)
        + line("M87 200L96 226Q118 227 136 213", 3, GOLD)
        + shape(leg, WHITE if suit != "D" else RED)
        + shape(boot, BROWN)
        + shape("M120 214L143 216 141 225 120 223Z", TAN, 1.6)
        + shape(
            "M98 113L86 120C86 142 92 156 91 168L84 190Q106 196 126 184L121 166C126 150 128 134 123 119L112 113Z",
            livery.cloth,
        )
        + shape(dots(row((113, 132), (114, 156), 4), 2), livery.trim, 0.8)
        + shape("M91 163Q106 167 122 161L123 170Q106 176 90 172Z", livery.trim, 1.6)
        # The rein, and the arm that holds it.
        + line("M209 150Q176 176 134 163", 2.2)
        + shape(
            "M86 122C80 134 88 152 97 161Q108 168 124 168L125 156 106 151 101 128C99 117 90 116 86 122Z", livery.cloth
        )
        + place(hands.fist(person.skin), 135, 160, 0.72)
        + cord("M124 156L123 168", WHITE, 4, 1.4)
        # Neck and collar.
        + shape("M98 102V114L106 122 113 114V102Z", person.skin, 1.6)
        + shape("M106 121L97 111 90 117 97 126ZM106 121L114 111 121 117 115 126Z", WHITE, 1.5)
        + place(_held(suit, person.skin, 54, 0.84), 165, 82, 0.8 if suit in "SC" else 0.68)
        + cord("M149 84L158 92", WHITE, 4, 1.4)
        + place(person.head, 104, 88, 0.74)
    )


def rey(suit: str) -> str:
    person, livery = cast.king(suit), LIVERIES[suit]
    mantle = (
        "M96 106C74 110 68 130 64 160C58 210 50 270 38 318Q110 330 178 318"
        "C176 250 172 190 166 140C164 116 154 108 138 106Z"
    )
    facing = (
        "M98 120C92 190 86 260 76 322L92 323C98 260 104 190 108 120ZM136 120"
        "C142 190 148 260 156 322L140 323C136 260 130 190 126 120Z"
    )
    tails = row((100, 168), (86, 308), 6) + row((134, 168), (147, 308), 6)
    tippet = "M100 102C82 104 70 116 67 138Q90 154 117 148Q144 154 167 138C164 116 152 104 134 102Z"
    return (
        _ground()
        + shape(mantle, livery.cloth)
        + line("M72 214Q68 262 58 304M160 204Q164 256 166 304", 2.4, livery.shade)
        # Hem and shoes.
        + shape("M41 305Q110 317 177 305L178 318Q110 330 38 318Z", livery.trim, 1.7)
        + shape("M113 316V329H90Q88 323 101 316ZM120 316V329H143Q145 323 132 316Z", BROWN, 1.7)
        # The gown, seen where the mantle opens.
        + shape("M104 130H130L143 318Q116 323 89 318Z", livery.contrast)
        + flat(lozenges(row((117, 208), (116, 288), 5), 6, 8.5), GOLD)
        + shape("M92 302Q116 307 141 302L143 318Q116 323 89 318Z", GOLD, 1.6)
        + shape("M102 180H132V190H102Z", GOLD, 1.6)
        + shape(facing, WHITE, 1.7)
        + ermine(tails)
        # Hanging sleeves: one hand rests on the belt, and the other holds the emblem.
        + shape("M70 136C62 152 56 170 60 184Q68 206 88 212L94 178 84 168 90 144Z", livery.shade)
        + place(hands.resting(person.skin), 93, 186, 0.88, -6)
        + cord("M93 177L87 210", GOLD, 5.5, 1.6)
        + shape("M146 140C148 166 158 192 178 198L184 144 168 148 164 132Z", livery.shade)
        + place(_held(suit, person.skin, 3), 197, 146)
        + cord("M183 144L178 197", GOLD, 5.5, 1.6)
        + shape(tippet, WHITE)
        + ermine([(78, 133), (88, 120), (94, 139), (140, 139), (146, 120), (156, 133)])
        # Chain of office.
        + line("M100 118Q117 160 134 118", 4, GOLD)
        + shape(oval(117, 142, 7), GOLD, 1.5)
        + flat(oval(117, 142, 3.2), livery.contrast)
        + place(person.head, 116, 78, 0.85)
    )
