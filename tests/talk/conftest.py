import shutil

import pytest

from scorekeeper import Scorekeeper


@pytest.fixture(scope="session")
def two_hands(tmp_path_factory):
    """The folder of the table that the examples and sets were written about. Copy it before changing it."""
    home = tmp_path_factory.mktemp("two-hands")
    table = Scorekeeper(home).start("Ana", "Ben", "Cy", "Dee", "Eli")
    table.hand("Cy", "Ana", "Dee", "Ben")
    table.hand("Ana", "Cy", "Eli", "Dee")
    return home


@pytest.fixture
def talk(sk, two_hands):
    shutil.copytree(two_hands, sk.home)
    return Scorekeeper(sk.home).conversation()
