import json

import pytest
from marking import unmark

import padan


def document(chains, id_="a"):
    """Each letter is a mention."""
    text = "abcdefghi"
    return padan.Document(
        text, id_, [[(text.index(m), text.index(m) + 1) for m in chain] for chain in chains.split()]
    )


def test_a_case_worked_by_hand():
    scores = padan.score([document("abc defg")], [document("ab cd fghi")])
    assert scores["muc"] == pytest.approx({"precision": 0.4, "recall": 0.4, "f1": 0.4})
    assert scores["b3"] == pytest.approx({"precision": 0.5, "recall": 35 / 84, "f1": 5 / 11})
    assert scores["ceafe"] == pytest.approx({"precision": 1.3 / 3, "recall": 0.65, "f1": 0.52})
    assert scores["conll"] == pytest.approx((0.4 + 5 / 11 + 0.52) / 3)


def test_sums_and_means():
    key, response = (
        [document("ab"), document("abcd", "b")],
        [document("a b"), document("abcd", "b")],
    )
    assert padan.score(key, response)["muc"]["recall"] == 0.75
    assert padan.score(key, response, average="documents")["muc"]["recall"] == 0.5


def test_singletons_and_partial_keys():
    key, response = [document("ab c")], [document("ab de")]
    assert padan.score(key, response, singletons="drop")["b3"] == {
        "precision": 0.5,
        "recall": 1,
        "f1": 2 / 3,
    }
    assert padan.score(key, response, singletons="drop", partial_key=True)["conll"] == 1
    assert padan.score(key, response, partial_key=True)["b3"]["recall"] == 2 / 3


def test_documents_must_match():
    with pytest.raises(padan.InputError, match=r"response lacks 1.*'b'"):
        padan.score([document("ab"), document("ab", "b")], [document("ab")])
    with pytest.raises(padan.InputError, match="another text"):
        padan.score([document("ab")], [padan.Document("other", "a")])


def test_the_reference_scorers_cases(data):
    folder = data / "scorer_cases"
    cases = list(map(json.loads, (folder / "expected.jsonl").read_text().splitlines()))
    assert len(cases) == 36
    for case in cases:
        scores = padan.score(
            *(
                padan.read_documents(folder / case[side], input_format="auto")
                for side in ("key", "response")
            )
        )
        for metric, expected in case["expected"].items():
            assert scores[metric] == pytest.approx(expected, abs=1e-4), (case["id"], metric)


def test_lea_and_mentions_by_hand():
    scores = padan.score([document("abc defg")], [document("ab cd fghi")])
    assert scores["lea"]["recall"] == pytest.approx((3 * 1 / 3 + 4 * 1 / 6) / 7)
    assert scores["lea"]["precision"] == pytest.approx((2 * 1 + 4 * 1 / 6) / 8)
    assert (scores["mentions"]["precision"], scores["mentions"]["recall"]) == (6 / 8, 6 / 7)
    assert padan.score([document("a bc")], [document("a b c")])["lea"]["recall"] == 1 / 3


def test_head_matching():
    text = "Presiden Joko Widodo membeli sebuah rumah besar. Ia suka rumah itu."
    key = padan.Document(text, clusters=[[(0, 20), (49, 51)], [(29, 47), (57, 66)]])
    response = padan.Document(text, clusters=[[(9, 20), (49, 51)], [(36, 41), (57, 66)]])
    assert padan.score([key], [response])["muc"]["f1"] == 0
    assert padan.score([key], [response], match="head")["conll"] == 1


def test_intervals_and_comparison():
    key = [document("abc de", str(number)) for number in range(30)]
    better, worse = (
        [document("abc de" if n % step else "ab cde", str(n)) for n in range(30)]
        for step in (10, 2)
    )
    scores = padan.score(key, better, compare=worse)
    low, high = scores["intervals"]["conll"]
    assert 0.9 < low < scores["conll"] < high <= 1
    assert scores["comparison"]["other"] == pytest.approx(padan.score(key, worse)["conll"])
    assert 0 < scores["comparison"]["interval"][0] < scores["comparison"]["difference"]
    assert scores["comparison"]["p"] < 0.01
    assert padan.score(key, better, compare=better)["comparison"]["p"] == 1
    assert scores == padan.score(key, better, compare=worse)
    assert "bootstrap:1000" in scores["signature"]


def test_error_report(run, write):
    text, (sari, budi, ia, nya, again) = unmark(
        "[Sari] menemui [Budi]. [Ia] membaca buku[nya]. [Budi] pergi."
    )
    key = padan.Document(text, "a", [[sari, ia, nya], [budi, again]])
    response = padan.Document(
        text, "a", [[sari], [budi, ia], [again]], [padan.Link(ia, budi, "mine", "")]
    )
    errors = padan.score([key], [response], errors=True)["errors"]
    found = {
        (kind, outcome): n
        for kind, counts in errors["mentions"].items()
        for outcome, n in counts.items()
        if n
    }
    assert found == {
        ("name", "right"): 2,
        ("name", "unlinked"): 1,
        ("pronoun", "wrong"): 1,
        ("clitic", "undetected"): 1,
    }
    assert errors["passes"] == {"mine": {"right": 0, "wrong": 1, "unknown": 0}}
    files = [
        write(name, json.dumps(d.to_dict())) for name, d in (("key", key), ("response", response))
    ]
    assert "chosen “Budi”; expected “Sari”" in run("score", *files, "--errors", "--format", "table")


def test_a_blank_response_is_not_taken_for_its_key():
    key = padan.Document("  ", clusters=[[(0, 1), (1, 2)]])
    assert padan.score([key], [padan.Document("")])["conll"] == 0
