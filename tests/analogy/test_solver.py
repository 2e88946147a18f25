import random
from collections import Counter
from itertools import permutations

import pytest

import padan


@pytest.mark.parametrize(
    "analogy",
    [
        "baca|dibaca|jual|dijual",
        "buku|bukunya|teh|tehnya",
        "adil|keadilan|sulit|kesulitan",
        "kain|kumain|bili|bumili",
        "kataba|yaktubu|darasa|yadrusu",
        "Hand|Hände|Landwand|Landwände",
        "ab|abab|ba|baba",
        "sulat|susulat|suka|susuka",
        "walk|talk|walked|talked",
        "where is the bank ?|is there a bank ?|where is the zoo ?|is there a zoo ?",
        "he is here .|she is here .|then he left .|then she left .",
        "寒い。|寒いか。|彼は来た。|彼は来たか。",
    ],
)
def test_the_first_solution(analogy):
    *terms, expected = analogy.split("|")
    assert padan.solve(*terms, top=1) == [expected]


@pytest.mark.parametrize("unit", ["char", "word"])
def test_all_solutions_equal_brute_force(unit):
    rng, solved, joint = random.Random(0), 0, "" if unit == "char" else " "
    for _ in range(150):
        terms = [rng.choices("ab😀", k=rng.randint(1, 4)) for _ in range(3)]
        a, b, c = map(joint.join, terms)
        if len({a, b, c}) == 3:
            orders = permutations((Counter(terms[1] + terms[2]) - Counter(terms[0])).elements())
            expected = {
                x
                for x in set(map(joint.join, orders))
                if x and padan.is_analogy(a, b, c, x, unit=unit)
            }
            assert sorted(padan.solve(a, b, c, unit=unit)) == sorted(expected)
            solved += bool(expected)
    assert solved > 30


def test_trivial_and_unsolvable_equations():
    assert padan.solve("go", "go", "run") == ["run"]
    assert padan.solve("go", "went", "go") == ["went"]
    assert padan.solve("go", "went", "run") == []


def test_long_strings_are_solved_and_the_limit_is_told(caplog):
    rng = random.Random(0)
    one, other = ("".join(rng.choices("abcdefg ", k=20_000)).strip() for _ in range(2))
    assert padan.solve(f"we {one}.", f"they {one}?", f"we {other}.")[0] == f"they {other}?"
    assert "stopped at its limit" in caplog.text
