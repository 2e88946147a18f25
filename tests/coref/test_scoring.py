import pytest

import padan


def document(chains, id_="a"):
    """Each letter is a mention."""
    text = "abcdefghi"
    return padan.Document(text, id_, [[(text.index(m), text.index(m) + 1) for m in chain] for chain in chains.split()])


def test_a_case_worked_by_hand():
    scores = padan.score([document("abc defg")], [document("ab cd fghi")])
    assert scores["muc"] == pytest.approx({"precision": 0.4, "recall": 0.4, "f1": 0.4})
    assert scores["b3"] == pytest.approx({"precision": 0.5, "recall": 35 / 84, "f1": 5 / 11})
    assert scores["ceafe"] == pytest.approx({"precision": 1.3 / 3, "recall": 0.65, "f1": 0.52})
    assert scores["conll"] == pytest.approx((0.4 + 5 / 11 + 0.52) / 3)


def test_sums_and_means():
    key, response = [document("ab"), document("abcd", "b")], [document("a b"), document("abcd", "b")]
    assert padan.score(key, response)["muc"]["recall"] == 0.75
    assert padan.score(key, response, average="documents")["muc"]["recall"] == 0.5


def test_singletons_and_partial_keys():
    key, response = [document("ab c")], [document("ab de")]
    assert padan.score(key, response, singletons="drop")["b3"] == {"precision": 0.5, "recall": 1, "f1": 2 / 3}
    assert padan.score(key, response, singletons="drop", partial_key=True)["conll"] == 1
    assert padan.score(key, response, partial_key=True)["b3"]["recall"] == 2 / 3


def test_documents_must_match():
    with pytest.raises(padan.InputError, match=r"response lacks 1.*'b'"):
        padan.score([document("ab"), document("ab", "b")], [document("ab")])
    with pytest.raises(padan.InputError, match="another text"):
        padan.score([document("ab")], [padan.Document("other", "a")])
