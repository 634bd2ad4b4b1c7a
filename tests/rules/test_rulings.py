"""Each case is named for the rule that it proves: settings, the play, and the reason and effects expected."""

import json
from pathlib import Path

import pytest

OPTION_CASES = {
    "a lead is one card or a set": ("", "9 9 9", "lead"),
    "mixed ranks are no play": ("", "9 10", "not-a-play"),
    "a card that the pack lacks": ("pack=32", "5", "too-many-copies"),
    "a run passes over the ranks that the pack lacks": ("pack=40 runs=on", "6h 7h jh", "lead"),
    "with no 2s the ace is the top rank": ("pack=36 forbidden-finish=top", "a --last", "lead foul"),
    "a higher suit wins": ("suit-order=CDHS", "9s 9c --on 9h 9d", "higher"),
    "a lower suit loses": ("suit-order=SHDC", "9s --on 9h", "too-low"),
    "a revolution does not turn suits": ("suit-order=CDHS revolution=hand", "9s --on 9h --revolution", "higher"),
    "one rank apart locks the ranks": ("number-lock=on", "6 --on 5", "higher number-lock"),
    "a number lock bars a jump": ("number-lock=on", "8 --on 5 --on 6", "number-locked"),
    "a bomb ignores a number lock": ("number-lock=on twos=bomb", "2 --on 5 --on 6", "bomb clears"),
    "a higher rank wins": ("", "9 9 --on 7 7", "higher"),
    "a lower rank loses": ("", "6 --on 7", "too-low"),
    "a larger set does not beat a smaller": ("", "9 9 9 --on 7 7", "wrong-count"),
    "play goes in turn": ("", "9 --on 7 --out-of-turn", "out-of-turn"),
    "decks=1 holds four of a rank": ("", "9 9 9 9 9", "too-many-copies"),
    "decks=2 holds more": ("decks=2", "9h 9h 9 9 9", "lead"),
    "jokers=0 has none": ("", "joker", "too-many-copies"),
    "jokers=1 has one": ("jokers=1", "joker joker", "too-many-copies"),
    "jokers are the top rank": ("jokers=1", "joker --on 2", "higher"),
    "joker-power=wild fills sets": ("jokers=1", "k joker --on q q", "higher"),
    "joker-power=high never mixes": ("jokers=1 joker-power=high", "k joker --on q q", "joker-not-wild"),
    "joker-power=trump beats any play": ("jokers=1 joker-power=trump", "joker --on 2 2 2", "trump-joker clears"),
    "joker-power=trump spares jokers": ("decks=2 jokers=2 joker-power=trump", "joker --on joker joker", "wrong-count"),
    "top-card=2 beats the ace": ("", "2 --on a", "higher"),
    "top-card=ace puts the 2 lowest": ("top-card=ace", "2 --on 3", "too-low"),
    "passing=locked keeps a passer out": ("", "9 --on 7 --passed", "already-passed"),
    "passing=re-enter lets them back": ("passing=re-enter", "9 --on 7 --passed", "higher"),
    "a pass ends with its trick": ("", "9 --passed", "lead"),
    "equal=no": ("", "7 --on 7", "equal-not-allowed"),
    "equal=allowed": ("equal=allowed", "7 --on 7", "equal"),
    "equal=skips": ("equal=skips", "7 7 --on 7 7", "equal skips"),
    "twos=plain clears nothing": ("", "2 --on k", "higher"),
    "twos=clears with a lone 2": ("twos=clears", "2 --on k", "higher clears"),
    "twos=clears needs a legal play": ("twos=clears", "2 --on k k", "wrong-count"),
    "twos=clears is not for pairs": ("twos=clears", "2 2 --on k k", "higher"),
    "twos=bomb beats any size": ("twos=bomb", "2 --on k k k", "bomb clears"),
    "twos=bomb clears with a pair": ("twos=bomb", "2 2 --on k k", "higher clears"),
    "twos=bomb spares jokers": ("twos=bomb jokers=1", "2 --on joker", "too-low"),
    "twos=one-fewer beats one larger": ("twos=one-fewer", "2 2 --on k k k", "one-fewer clears"),
    "twos=one-fewer stops at one": ("twos=one-fewer", "2 --on k k k", "wrong-count"),
    "revolution=off": ("", "5555", "lead"),
    "revolution reverses at once": ("revolution=hand", "4444 --on 9999", "higher"),
    "revolution=hand starts": ("revolution=hand", "5555", "lead revolution"),
    "revolution=toggle counters": ("revolution=toggle", "4444 --on 9999", "higher counter-revolution"),
    "revolution=trick counters": ("revolution=trick", "4444 --on 9999", "higher counter-revolution"),
    "--revolution says one is in force": ("revolution=hand", "4 --on 9 --revolution", "higher"),
    "--no-revolution overrules the plays": ("revolution=toggle", "4444 --on 9999 --no-revolution", "too-low"),
    "four-clears": ("four-clears=on", "5555", "lead clears"),
    "completing ignores turn and pass": ("completing=on", "7 --on 777 --passed --out-of-turn", "completes-four clears"),
    "completing counts plays in a row": ("completing=on equal=allowed", "7 7 --on 7 --on 7", "completes-four clears"),
    "completing needs exactly four": ("completing=on", "7 7 --on 7", "wrong-count"),
    "completing counts jokers on the pile": ("completing=on jokers=1", "7 7 --on 7 joker", "completes-four clears"),
    "completing takes natural cards": ("completing=on jokers=1", "7 joker --on 7 7", "equal-not-allowed"),
    "completing is no revolution": ("completing=on revolution=hand", "7 7 --on 7 7", "completes-four clears"),
    "eight-cut clears": ("eight-cut=on", "8 8 --on 5 5", "higher clears"),
    "eight-cut needs a legal play": ("eight-cut=on", "8 --on 9", "too-low"),
    "jack-back starts": ("jack-back=on", "j --on 9", "higher jack-back"),
    "jack-back flips the order": ("jack-back=on", "4 --on j", "higher"),
    "spade-three beats a joker": ("spade-three=on jokers=1", "3s --on joker", "spade-three clears"),
    "spade-three is only the spade": ("spade-three=on jokers=1", "3h --on joker", "too-low"),
    "five-skip": ("five-skip=on", "5 5", "lead skips"),
    "seven-pass": ("seven-pass=on", "7", "lead pass-cards"),
    "ten-discard": ("ten-discard=on", "10", "lead discard"),
    "runs=off": ("", "4h 5h 6h", "runs-off"),
    "a run that starts higher wins": ("runs=on", "5h 6h 7h --on 4s 5s 6s", "higher"),
    "a run is of one suit": ("runs=on", "4h 5s 6h", "not-a-play"),
    "runs do not wrap": ("runs=on", "ah 2h 3h", "not-a-play"),
    "runs follow top-card": ("runs=on top-card=ace", "2h 3h 4h", "lead"),
    "equal never applies to runs": ("runs=on equal=allowed", "4h 5h 6h --on 4s 5s 6s", "equal-not-allowed"),
    "a set does not beat a run": ("runs=on", "k k k --on 4s 5s 6s", "wrong-shape"),
    "a bomb beats a run": ("runs=on twos=bomb", "2 --on 4s 5s 6s", "bomb clears"),
    "suit-lock starts": ("suit-lock=on", "9h --on 7h", "higher suit-lock"),
    "suit-lock binds": ("suit-lock=on", "ks --on 7h --on 9h", "suit-locked"),
    "suit-lock counts each suit": ("suit-lock=on decks=2", "9h 9s 9s --on 7h 7h 7s", "higher"),
    "suit-lock takes a joker for any suit": ("suit-lock=on jokers=1", "kh joker --on 7h 7s --on 9h 9s", "higher"),
    "forbidden top": ("forbidden-finish=top", "2 --last", "lead foul"),
    "forbidden only when last": ("forbidden-finish=top", "2", "lead"),
    "forbidden joker": ("forbidden-finish=joker jokers=1", "k joker --last", "lead foul"),
    "forbidden 8s": ("forbidden-finish=8", "8 8 --last", "lead foul"),
    "forbidden 3S is only alone": ("forbidden-finish=3S", "3s 3h --last", "lead"),
    "forbidden 3S": ("forbidden-finish=3S", "3s --last", "lead foul"),
    "only certain effects are listed": ("suit-lock=on", "9 --on 7", "higher"),
    "four of one deck have certain suits": ("suit-lock=on", "9999 --on 7777", "higher suit-lock"),
    "larger=higher takes the same rank": ("larger=higher", "7 7 --on 7", "larger"),
    "larger=higher takes no lower one": ("larger=higher", "6 6 --on 7", "too-low"),
    "larger=any takes any": ("larger=any", "3 3 --on 2", "larger"),
    "the larger size then binds": ("larger=any", "k --on 7 --on 3 3", "wrong-count"),
    "opening-card=required": ("opening-card=required", "3h --opening", "needs-opening-card"),
    "the opening card may be in a set": ("opening-card=required", "3h 3c --opening", "lead"),
    "nine-reverse": ("nine-reverse=on", "9", "lead reverses"),
    "king-skip": ("king-skip=on", "k k", "lead skips"),
    "queen-bomber": ("queen-bomber=on", "q", "lead reminder"),
    "ten-clears": ("ten-clears=on", "10 --on 9", "higher clears"),
    "twos-cut": ("twos-cut=on", "2 2 --on k k", "higher clears"),
    "seven-lower": ("seven-lower=on", "5 --on 7", "higher"),
    "seven-lower binds one play only": ("seven-lower=on", "4 --on 7 --on 5", "too-low"),
    "social": ("social=on", "4 --on k k", "power transparent"),
    "what lay beneath must be beaten": ("social=on", "9 --on k --on 4", "too-low"),
    "anything follows a transparent lead": ("social=on", "3 3 3 --on 4", "power"),
    "transparent-threes": ("transparent-threes=on", "3 3 --on a a", "power transparent"),
    "wild-threes": ("wild-threes=on", "k 3 --on q q", "higher"),
    "a wild card alone has its own rank": ("wild-threes=on", "3 --on q", "too-low"),
    "red-threes": ("red-threes=on", "3h --on 2", "power"),
    "a red 3 then ranks above every natural card": ("red-threes=on", "2 --on k --on 3d", "too-low"),
    "burn": ("burn=on", "7 --on 7", "power clears"),
    "ou-rien": ("ou-rien=on", "9 --on 7 --on 7", "restricted"),
    "out-clears": ("out-clears=on", "9 --on 7 --last", "higher clears"),
    "run-revolution": ("run-revolution=on runs=on", "4h 5h 6h 7h", "lead revolution"),
    "coup": ("coup=on", "9 9 9", "lead revolution"),
    "ambulance": ("ambulance=on", "9 9", "lead clears"),
    "rokurokubi": ("rokurokubi=on", "6 6", "lead clears"),
    "sandstorm": ("sandstorm=on", "3 3 3 --on 2", "power clears"),
}

LOCKED = "--on 5h 5d --on 7h 7d"
RULES_MEET = {
    "jokers stay on top": ("jokers=1 revolution=hand", "joker --on 3 --revolution", "higher"),
    "jokers count toward a revolution": ("jokers=1 revolution=hand", "9 9 9 joker", "lead revolution"),
    "jokers count toward effects": ("jokers=1 five-skip=on", "5 joker --players 3", "lead clears"),
    "twos passes to the 3": ("twos=bomb revolution=hand", "3 --on 4 4 --revolution", "bomb clears"),
    "the ban passes to the 3": ("forbidden-finish=top revolution=hand", "3 --last --revolution", "lead foul"),
    "jack-back does not move twos": ("twos=bomb jack-back=on", "2 --on j j", "bomb clears"),
    "jack-back does not move the ban": ("forbidden-finish=top jack-back=on", "2 --on j --last --revolution", "higher"),
    "revolution and jack-back cancel": ("revolution=hand jack-back=on", "k --on j --revolution", "higher"),
    "judged in the order before it": ("revolution=hand forbidden-finish=top", "3333 --last", "lead revolution"),
    "a card in a run has no effect": ("runs=on eight-cut=on seven-pass=on revolution=hand", "6h 7h 8h 9h", "lead"),
    "a run can be a foul": ("runs=on forbidden-finish=top", "kh ah 2h --last", "lead foul"),
    "a bomb ignores a lock": ("suit-lock=on twos=bomb", f"2s {LOCKED}", "bomb clears"),
    "one-fewer ignores a lock": ("suit-lock=on twos=one-fewer", f"2s 2c {LOCKED}", "one-fewer clears"),
    "a trump ignores a lock": ("suit-lock=on jokers=1 joker-power=trump", f"joker {LOCKED}", "trump-joker clears"),
    "the spade ignores a lock": ("suit-lock=on jokers=1 spade-three=on", "3s --on 5h --on 7h --on joker",
                                 "spade-three clears"),
    "completing ignores a lock": ("suit-lock=on completing=on", f"7s 7c {LOCKED}", "completes-four clears"),
    "a joker runs upward": ("runs=on jokers=1", "5h 6h joker --on 4s 5s 6s", "higher"),
    "a joker runs downward": ("runs=on jokers=1 revolution=hand", "5h 6h joker --on 5s 6s 7s --revolution", "higher"),
    "one card with jokers is a set": ("runs=on jokers=2", "9h joker joker --on 7 7 7", "higher"),
    "unless played on a run": ("runs=on jokers=2", "9h joker joker --on 4s 5s 6s", "higher"),
    "a clear skips nobody": ("four-clears=on five-skip=on", "5555", "lead clears"),
    "a clear starts no lock": ("eight-cut=on suit-lock=on", "8h --on 7h", "higher clears"),
    "a clear starts no jack-back": ("four-clears=on jack-back=on", "jjjj", "lead clears"),
    "nothing follows a clear": ("eight-cut=on", "9 --on 8", "pile-cleared"),
    "the spade answers a trump": ("jokers=1 joker-power=trump spade-three=on", "3s --on joker", "spade-three clears"),
    "skips add up": ("five-skip=on equal=skips", "5 --on 5 --players 4", "equal skips"),
    "skips that come round clear": ("five-skip=on equal=skips", "5 --on 5 --players 3", "equal clears"),
    "a lock is reported once": ("suit-lock=on", f"9h 9d {LOCKED}", "higher"),
    "a second jack flips nothing": ("jack-back=on equal=allowed", "j --on j", "equal"),
    "last cards pass nothing": ("seven-pass=on", "7 --last", "lead"),
    "last cards discard nothing": ("ten-discard=on", "10 --last", "lead"),
    "a trick revolution only clears": ("revolution=trick four-clears=on", "9999", "lead clears"),
    "copies on the pile count": ("equal=allowed", "9h --on 9h", "too-many-copies"),
    "a foul is legal": ("forbidden-finish=8 eight-cut=on", "8 --on 5 --last", "higher clears foul"),
    "beats spares jokers": ("social=on jokers=1", "4 --on joker", "too-low"),
    "beats ignores a lock": ("social=on suit-lock=on", f"4s {LOCKED}", "power transparent"),
    "beats ignores a restriction": ("social=on ou-rien=on", "4 --on 7 --on 7", "power transparent"),
    "a bomb does not": ("twos=bomb ou-rien=on", "2 --on 7 --on 7", "restricted"),
    "a larger set breaks a lock": ("larger=any suit-lock=on", "kh ks --on 7h --on 9h", "suit-locked"),
    "a larger set of the same rank skips nobody": ("larger=higher equal=skips", "7 7 --on 7", "larger"),
    "a clear binds nobody": ("burn=on ou-rien=on", "7 --on 7", "power clears"),
}  # fmt: skip


WORDING = json.loads(Path(__file__).with_name("wording.json").read_text("utf-8"))


def flags(settings):
    return "".join(f" --set {setting}" for setting in settings.split())


@pytest.mark.parametrize("name", [*OPTION_CASES, *RULES_MEET])
def test_ruling(sk, name):
    settings, play, expected = (OPTION_CASES | RULES_MEET)[name]
    ruling = sk.json(f"judge {play}{flags(settings)}")
    assert " ".join([ruling["reason"], *ruling["effects"]]) == expected
    assert ruling["message"].startswith("Legal" if ruling["legal"] else "Not legal")


def test_a_ruling_says_when_tables_differ_and_which_rule_decided(sk):
    said = sk("judge 3 --on 4 4 --revolution --set twos=bomb --set revolution=hand").text
    assert "Tables differ here" in said and "Decided by twos=bomb" in said
    assert "Tables differ" not in sk("judge 9 --on 7").text


@pytest.mark.parametrize(
    ("line", "enough"),
    [
        ("5 5 --on 9 9", "a pair of 10s or higher"),
        ("5 5 --on 9 9 --set equal=allowed --set twos=bomb", "a pair of 9s or higher, or a lone 2"),
        ("k --on 9 --revolution --set revolution=hand", "an 8 or lower"),
        ("ks --on 7h --on 9h --set suit-lock=on", "a 10 or higher in ♥"),
        ("k --on 2", "Nothing beats"),
    ],
)
def test_an_illegal_play_is_told_what_would_have_done(sk, line, enough):
    assert enough in sk(f"judge {line}").text


def test_the_other_verdict_is_added_only_where_a_revolution_could_change_it(sk):
    assert "earlier revolution is in force, it is legal" in sk("judge 5 --on 9 --set revolution=hand").text
    assert "revolution is in force" not in sk("judge 5 --on 9 --set revolution=hand --no-revolution").text
    assert "revolution is in force" not in sk("judge 5 --on 9").text


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("4 5 6 --set runs=on", "needs-suits"),
        ("3 --on joker --rules tycoon", "needs-suits"),
        ("kh --on 5 --on 7 --set suit-lock=on", "needs-suits"),
        ("banana", "unreadable-cards"),
        ("four of a kind --on 3", "ambiguous-cards"),
        ("--on 9 9", "ambiguous-cards"),
        ("kings", "ambiguous-cards"),
        ("--on 7 7 9 9", "ambiguous-cards"),
        ("9 --on 7 --last 7", "ambiguous-cards"),
        ("9 --on 5 7", "bad-trick"),
    ],
)
def test_what_cannot_be_judged_is_refused(sk, line, code):
    sk.refuses(f"judge {line}", code=code)


@pytest.mark.parametrize("line", ["9 9 --on 7 7", "--on '7 7' '9 9'", "99 --on=77", "pair of nines on two 7s"])
def test_unquoted_cards_are_read_rightly(sk, line):
    assert "Read as 9 9 on 7 7" in sk(f"judge {line}").text
    assert not sk.home.exists()


def test_the_open_table_sets_the_decks(sk):
    sk("start A B C D E F G H I")
    assert sk.json("judge 9h 9h")["legal"]


@pytest.mark.parametrize("name", WORDING)
def test_the_words_of_a_ruling(sk, name):
    settings, play, _ = (OPTION_CASES | RULES_MEET)[name]
    assert sk.json(f"judge {play}{flags(settings)}")["message"] == WORDING[name]


@pytest.mark.parametrize(
    ("line", "said", "unsaid"),
    [
        ("3 3 --on '2 joker' --rules tycoon", "Nothing beats that pile", "jokers"),
        ("5 5 5 --on '2 2 2' --set equal=allowed", "Nothing beats that pile", "It would take"),
        ("4h 5h 6h --on '4s 5s 6s' --rules daifugo", "Decided by runs=on", "equal=no"),
        ("4h 9s --rules daifugo", "or a run, may be led", "It would take"),
        ("deux rois --on paire de dames", "a pair of kings beats a pair of queens", "Not legal"),
        ("as as --on valet valet --rules trouduc", "a pair of aces beats a pair of jacks", "♠"),
        ("as de coeur --on roi", "Read as A♥ on K", "♠"),
    ],
)
def test_hints_and_readings(sk, line, said, unsaid):
    text = sk(f"judge {line}").text
    assert said in text and unsaid not in text
