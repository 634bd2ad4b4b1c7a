"""The powers that any table can switch on by name. `rules`, `judge`, `ask`, Tab and the manual follow from these."""

from scorekeeper.rules.powers import Power

_ENTRIES: tuple[tuple[Power, tuple[str, ...]], ...] = (
    (Power("nine-reverse", ("9",), does=("reverses",)), ("9-reverse", "9リバース")),
    (Power("king-skip", ("K",), does=("skips-each",)), ("13-skip", "13スキップ")),
    (
        Power("queen-bomber", ("Q",), say="Name a rank for each queen, and everyone discards it"),
        ("12-bomber", "12ボンバー"),
    ),
    (Power("ten-clears", ("10",), does=("clears",)), ("10-clears",)),
    (Power("twos-cut", ("top",), does=("clears",)), ("2-cut",)),
    (Power("seven-lower", ("7",), does=("next-lower",)), ("7-lower",)),
    (Power("social", ("4",), beats="anything", does=("transparent",)), ()),
    (Power("transparent-threes", ("3",), beats="same-count", does=("transparent",)), ("transparent-3s",)),
    (Power("wild-threes", ("3",), does=("wild",)), ("wild-3s",)),
    (Power("red-threes", ("red 3",), "1", beats="same-count"), ("red-3s",)),
    (Power("burn", on=("same-rank",), does=("clears",)), ()),
    (Power("ou-rien", on=("same-rank",), does=("next-equal",)), ("match-or-pass",)),
    (Power("out-clears", last=True, does=("clears",)), ("上がり流し",)),
    (Power("run-revolution", count="4+", shape="run", does=("revolution",)), ("kaidan-kakumei", "階段革命")),
    (Power("coup", ("9",), "3", does=("revolution",)), ("クーデター",)),
    (Power("ambulance", ("9",), "2", does=("clears",)), ("救急車",)),
    (Power("rokurokubi", ("6",), "2", does=("clears",)), ("ろくろ首",)),
    (Power("sandstorm", ("3",), "3", beats="anything", does=("clears",)), ("砂嵐",)),
)
"""Each with its other names."""

CATALOGUE = {power.name: power for power, _ in _ENTRIES}
OTHER_NAMES = {power.name: names for power, names in _ENTRIES}
