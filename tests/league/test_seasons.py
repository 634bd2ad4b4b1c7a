"""Regulars, champions, and how much of a repeated title is the swap's doing."""

import random

import pytest


@pytest.fixture
def seasons(sk, tmp_path):
    rows = ["2024-03-01,Ana,Ben,Cy"] * 9 + ["2024-04-01,Gus,Ana,Ben"] + ["2025-03-01,Cy,Dee,Ben"] * 2
    (tmp_path / "s.csv").write_text("\n".join(["Date,1st,2nd,3rd", *rows]))
    sk("import s.csv")


def test_a_guest_neither_leads_nor_is_champion(sk, seasons):
    found = sk.json("stats --by year")
    assert found["years"] == [{"year": 2024, "champion": "Ana"}, {"year": 2025, "champion": "Cy"}]
    rows = {row["player"]: row for row in found["players"]}
    assert (rows["Gus"]["regular"], rows["Ana"]["regular"], rows["Ana"]["win_rate"]) == (False, True, 0.9)
    shown = sk("stats").text
    assert shown.index("Ana") < shown.index("Guests") < shown.index("Gus")
    assert "Ana leads the league" in sk("export --all --format html").text


def test_history_takes_every_player_named_and_no_flag_is_dropped_unsaid(sk, seasons):
    assert [row["date"] for row in sk.json("history --player Ana --player Cy")["sessions"]] == ["2024-03-01"]
    assert "--since is given more than once" in sk("history --since 2024 --since 2025").text


@pytest.mark.parametrize(("help_from_swap", "least", "most"), [(0, -0.03, 0.03), (1, 0.08, 1)])
def test_skill_is_not_credited_to_the_swap(sk, tmp_path, help_from_swap, least, most):
    chance, rows, president = random.Random(18), ["Date,1st,2nd,3rd,4th,5th"], None
    skill = {"Ana": 1.5, "Ben": 0.7, "Cy": 0, "Dee": -0.7, "Eli": -1.5}
    for hand in range(1500):
        form = {name: chance.gauss(mean + help_from_swap * (name == president), 1) for name, mean in skill.items()}
        order = sorted(form, key=form.get, reverse=True)
        president = order[0]
        rows.append(",".join([f"2025-01-{hand // 100 + 1:02}", *order]))
    (tmp_path / "s.csv").write_text("\n".join(rows))
    sk("import s.csv")
    found = sk.json("stats")["swap"]["president"]
    assert least < (found["kept"] - found["by_chance"]) / found["chances"] < most
