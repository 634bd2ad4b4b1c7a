"""A random situation at the table, and one of many ways to put it into words."""

NAMES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
OPTIONS = ("twos=clears", "twos=bomb", "equal=allowed", "passing=re-enter", "top-card=ace", "forbidden-finish=top")
TELLINGS = (
    "can {who} play {play} on {pile}",
    "{other} played {pile}, can {who} put {play} on it",
    "there's {pile} on the table. may {who} play {play}?",
    "can {who} beat {pile} with {play}",
    "{who} put {play} on {pile}, is that allowed",
    "{who} played {play} after {other} led {pile}. legal?",
    "the pile is {pile} and {who} threw {play}, that's not ok is it",
    "can {who} drop {play} if {other} just played {pile}",
    "{other} led {pile} and {who} answered with {play}",
)
CIRCUMSTANCES = (
    ("", {}),
    ("", {}),
    ("{who} passed earlier. ", {"passed": True}),
    ("{who} didn't pass. ", {}),
    ("Eli passed. ", {}),
    ("{who} passed last trick. ", {}),
    ("it's Eli's turn. ", {"out_of_turn": True}),
    ("we're in a revolution. ", {"revolution": True}),
    ("the revolution is over. ", {"revolution": False}),
    ("there's no revolution. ", {"revolution": False}),
)


def in_words(chance, rank, count):
    name = NAMES.get(rank, rank)
    ways = {
        1: [f"a {name}", f"one {name}", f"a single {name}", f"the {name}"],
        2: [f"two {name}s", f"a pair of {name}s", f"double {name}s", f"{name} {name}"],
        3: [f"three {name}s", f"triple {name}s", f"trip {name}s"],
    }
    return chance.choice(ways[count])


def retold(chance):
    """The options, the question, and the same thing as `judge` takes it."""
    ranks = chance.sample([*"23456789", "10", *NAMES], 2)
    size = chance.randint(1, 3)
    counts = (size, size if chance.random() < 0.7 else chance.randint(1, 3))
    said, circumstances = chance.choice(CIRCUMSTANCES)
    options = [*chance.sample(OPTIONS, 1), *["revolution=toggle"] * ("revolution" in circumstances)]
    play, pile = (in_words(chance, rank, count) for rank, count in zip(ranks, counts, strict=True))
    question = (said + chance.choice(TELLINGS)).format(
        who=chance.choice(["I", "Ben"]), other="Cy", play=play, pile=pile
    )
    cards = [" ".join([rank] * count) for rank, count in zip(ranks, counts, strict=True)]
    return options, question, cards[0], cards[1:], circumstances
