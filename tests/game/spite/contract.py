"""What the contract tests need to know about Spite & Malice."""

HOUSE_RULES = [
    {"payoff": 8},
    {"payoff": 5, "cutthroat": True, "forced_aces": True, "centre": 3, "stalemate": "fewest", "target": 12},
    {"payoff": 10, "jokers": True, "recycle": "now", "empty_stock": "draw"},
]


def pack(state):
    return state.options.pack(len(state.players))


def conceivable_moves(view):
    sources = ["payoff", *(f"side:{i}" for i in range(5)), *(f"hand:{card}" for card in {*view.hand, "AS", "JK"})]
    return ["pass", *(f"{s} {pile}:{i}" for s in sources for pile in ("centre", "side", "payoff") for i in range(8))]


def redealt(state, seat, rng):
    """Every card that the seat can't see goes somewhere else: its own face-down pay-off cards too."""
    unseen = [*state.stock, *(c for i, p in enumerate(state.players) for c in p.face_down + p.hand * (i != seat))]
    rng.shuffle(unseen)

    def like(pile):
        return tuple(unseen.pop() for _ in pile)

    players = [
        p._replace(face_down=like(p.face_down), hand=p.hand if i == seat else like(p.hand))
        for i, p in enumerate(state.players)
    ]
    return state._replace(players=tuple(players), stock=like(state.stock), seed=state.seed + 1)
