"""The caballo's horse, rearing to the right between the two indexes, in the card's own coordinates."""

from dataclasses import dataclass

from tools.cards.palette import BROWN, BUCKSKIN, BUTTER, GOLD, GREY, INK, OCHRE, SLATE, STEEL, TAN, WHITE
from tools.cards.svg import cord, dots, flat, line, oval, place, shape


@dataclass(frozen=True)
class Coat:
    hide: str
    shade: str
    hair: str
    strands: str


COATS = {
    "C": Coat(BUCKSKIN, TAN, BROWN, TAN),
    "D": Coat(WHITE, STEEL, GREY, WHITE),
    "H": Coat(TAN, BROWN, BUTTER, OCHRE),
    "S": Coat(STEEL, GREY, SLATE, GREY),
}

_BODY = (
    "M183 98C193 99 200 105 205 114L226 144C231 151 228 159 221 160Q215 162 211 157C206 150 201 147 195 145"  # head
    "Q187 143 183 136C181 150 191 164 191 180"  # throat and breast
    "C200 180 210 182 217 185Q224 188 222 196L216 216Q216 222 209 223L204 226 198 218 207 212 211 198"  # foreleg
    "C199 201 186 208 174 210C166 232 140 248 112 250"  # belly
    "C110 266 98 276 88 288L97 309Q102 312 104 318L92 322Q86 318 86 312L75 294Q69 290 72 283C76 274 72 268 64 262"
    "C44 248 40 220 56 205C70 192 92 196 110 188C124 182 130 170 134 152C139 122 156 98 183 98Z"  # rump and crest
)
_FAR_FORELEG = "M180 172C190 166 202 164 212 165Q218 165 220 171L229 190 221 195 211 177C202 181 194 188 184 194Z"
_FAR_HIND_LEG = (
    "M134 238C136 258 126 272 119 284L134 307Q140 310 143 316L131 321Q125 317 123 311L107 291Q101 286 104 279L98 246Z"
)
_TAIL = (
    "M58 204C40 188 20 202 22 230C23 250 30 260 21 282Q30 280 33 272"
    "C35 286 32 296 28 304C52 294 52 268 46 248C42 232 44 218 54 212Z"
)
_MANE = (
    "M186 98C176 86 160 88 150 94L155 98Q140 102 132 114L139 115Q127 124 124 138L130 136Q122 150 122 168L132 166"
    "Q146 160 145 148Q156 142 155 129Q166 126 167 114Q178 112 186 98Z"
)
_HOOF = "M-6.5 0L6 -3 12 8H-6Z"


def horse(coat: Coat, tack: str) -> str:
    far_side = (
        shape(_FAR_FORELEG + _FAR_HIND_LEG, coat.shade)
        + place(shape(_HOOF, SLATE, 1.7), 137, 319)
        + place(shape(_HOOF, SLATE, 1.7), 225, 193, 0.8, -10)
        + shape("M186 102Q187 90 194 84Q198 94 194 106Z", coat.shade, 1.7)
    )
    tail = shape(_TAIL, coat.hair) + line("M44 204C26 212 32 244 35 256M40 262Q44 278 38 290", 1.3, coat.strands)
    muscles = line("M112 250C114 238 110 226 102 218M174 210Q163 206 161 194M183 136Q179 126 186 120", 1.4)
    face = (
        flat(oval(201, 121, 3, 3.4) + oval(222, 149, 1.7, 2.6), INK)
        + flat(oval(202, 120, 1), WHITE)
        + line("M196 118Q200 114 204 118M218 160L213 152", 1.2)
    )
    bridle = line("M184 104Q190 130 208 148M207 151L218 136M186 111L200 108", 3, tack) + shape(
        oval(209, 149, 3), GOLD, 1.2
    )
    return (
        far_side
        + tail
        + shape(_BODY, coat.hide)
        + flat("M172 212C164 232 140 247 113 249L113 240C136 238 156 228 165 208Z", coat.shade)
        + muscles
        + place(shape(_HOOF, SLATE, 1.7), 98, 320)
        + place(shape(_HOOF, SLATE, 1.7), 202, 221, 0.8, 62)
        + shape(_MANE, coat.hair)
        + line("M168 98Q150 106 146 122M146 130Q136 140 135 154", 1.3, coat.strands)
        + face
        + bridle
        + shape("M184 99Q200 94 205 111Q192 110 184 99Z", coat.hair, 1.5)
        + shape("M178 106Q174 94 180 83Q189 93 186 105", coat.hide, 1.7)
        + cord("M136 186Q164 190 189 172", tack, 5, 1.3)
        + shape(dots([(153, 192), (167, 189), (180, 184)], 3.2), GOLD, 1.1)
    )
