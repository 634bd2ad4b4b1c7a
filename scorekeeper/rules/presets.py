"""Named sets of rules to start from."""

from typing import NamedTuple

from scorekeeper.rules.house import Rules, bare


class Preset(NamedTuple):
    """A named set of rules. `settings` are its changes from the base game."""

    summary: str
    settings: str

    @property
    def rules(self) -> Rules:
        return Rules().changed(dict(setting.split("=") for setting in self.settings.split()))


_TYCOON = (
    "jokers=2 first-lead=3D later-lead=scum revolution=toggle eight-cut=on spade-three=on bankruptcy=on winner=points"
)
PRESETS = {
    "classic": Preset("The base game, and the default.", ""),
    "dealers-left": Preset("The dealer's left leads every hand.", "first-lead=dealers-left later-lead=dealers-left"),
    "best-chair": Preset("Sit by rank, and play again after passing.", "seats=by-rank passing=re-enter"),
    "party": Preset(
        "Fast and loud: a 2 bombs, and a match skips.",
        "first-lead=dealers-left seats=by-rank equal=skips twos=bomb swap-return=lowest newcomer=scum",
    ),
    "first-to-11": Preset(
        "A race to 11 points (unofficial).",
        "first-lead=dealers-left seats=by-rank passing=re-enter swap=1 points=2,1 winner=points end=points:11",
    ),
    "tycoon": Preset(
        "Three hands with jokers, revolutions and bankruptcy (unofficial).",
        f"{_TYCOON} points=30,20,10 end=hands:3 titles=tycoon",
    ),
    "daifugo": Preset(
        "Four hands, Japanese style, with runs, locks and fouls (unofficial).",
        f"{_TYCOON} runs=on suit-lock=on forbidden-finish=top,joker,8,3S points=6,4,2 end=hands:4 titles=daifugo",
    ),
    "college": Preset(
        "As in American dorms: pairs beat singles, and 4s are social (unofficial).",
        "seats=by-rank swap-return=lowest newcomer=scum equal=skips twos=bomb larger=higher social=on titles=asshole",
    ),
    "trouduc": Preset(
        "French style: match or pass, and never finish on a 2 (unofficial).",
        "first-lead=QH passing=re-enter ou-rien=on completing=on four-clears=on twos-cut=on forbidden-finish=top "
        "titles=french",
    ),
    "arschloch": Preset(
        "German style, with a skat pack of 32 (unofficial).",
        "pack=32 first-lead=7D later-lead=scum swap-return=lowest "
        "titles=König,Vizekönig,Bürger,Vize-Arschloch,Arschloch",
    ),
    "culo": Preset(
        "Spanish style: 40 cards, played to the right (unofficial).",
        "pack=40 top-card=ace direction=right first-lead=dealers-left swap-return=lowest "
        "titles=Presidente,Vicepresidente,Neutro,Viceculo,Culo",
    ),
}


def find_preset(name: str) -> str | None:
    return next((key for key in PRESETS if bare(key) == bare(name)), None)


def preset_of(rules: Rules) -> str | None:
    """The preset that these rules are, if any."""
    return next(
        (key for key, preset in PRESETS.items() if preset.rules.values == rules.values and not rules.powers), None
    )


def has_preset_points(rules: Rules) -> bool:
    """Whether its list of points is one that a preset brings, and so may never have been chosen."""
    return any(rules.setting("points") in preset.settings.split() for preset in PRESETS.values())
