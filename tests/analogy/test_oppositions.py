import random

import pytest

import padan
from padan.analogy.oppositions.differences import cuts_of


def cluster_of(text, **options):
    pairs = [pair.split(" : ") for pair in text.split(" :: ")]
    found = padan.clusters([string for pair in pairs for string in pair], quality=0, **options)
    return next(
        cluster
        for cluster in found
        if set(map(frozenset, cluster.pairs)) == set(map(frozenset, pairs))
    )


@pytest.mark.parametrize(
    ("pairs", "label", "kind"),
    [
        ("buku : bukunya :: teh : tehnya", "… : …nya", "affix"),
        ("minum : meminum :: makan : memakan :: lihat : melihat", "… : me…", "affix"),
        ("kecil : kekecilan :: adil : keadilan :: aman : keamanan", "… : ke…an", "affix"),
        ("tulis : menulis :: tari : menari", "t… : men…", "affix"),
        ("he ran . : she ran . :: he is old . : she is old .", "he … : she …", "substitution"),
        (
            "where is the bar ? : is there a bar ? :: where is the zoo ? : is there a zoo ?",
            "is there a … ? : where is the … ?",
            "substitution",
        ),
        (
            "i don 't go : i do not go :: it isn 't far : it is not far",
            "…n 't … : … not …",
            "spelling",
        ),
        ("red color : red colour :: color it : colour it", "color … : colour …", "spelling"),
        (
            "a check out desk : a check-out desk :: the take out box : the take-out box",
            "…␣… : … - …",
            "spelling",
        ),
        ("Go. : Go, please. :: Sit down. : Sit down, please.", "… . : … , please.", "insertion"),
        ("That is it : No, that is it :: Try this : No, try this", "… : No, …", "insertion"),
        (
            "it is hot . : is it hot . :: it is far . : is it far .",
            "is it … : it is …",
            "reordering",
        ),
        ("Stop! : Stop. :: Run away! : Run away.", "… ! : … .", "punctuation"),
        ("Yes I do : yes I do :: Yes sir : yes sir", "Yes … : yes …", "case"),
        ("寒い。 : 寒いか。 :: 彼は来た。 : 彼は来たか。", "…。 : …か。", "insertion"),
    ],
)
def test_labels_and_kinds(pairs, label, kind):
    cluster = cluster_of(pairs)
    assert (cluster.label, cluster.kind) == (label, kind)


def test_by_words_no_word_is_cut():
    cluster = cluster_of("a book. : a books. :: the book. : the books.", unit="word")
    assert cluster.label == "… book. : … books."


@pytest.mark.parametrize("unit", ["char", "word"])
def test_what_a_cut_leaves_is_the_same_on_both_sides(unit):
    rng = random.Random(0)
    strings = [
        "".join(rng.choices(["a", "b", "ab", " ", " ", ".", "A", "彼"], k=rng.randint(1, 7)))
        for _ in range(300)
    ]
    clusters = list(padan.clusters(strings, unit=unit, top=3000))
    assert len(clusters) > 20
    for cluster, cuts in zip(clusters, cuts_of([c.pairs for c in clusters], unit), strict=True):
        assert any(cut.regular for cut in cuts)
        for pair, cut in zip(cluster.pairs, cuts, strict=True):
            edges = [
                [0, *(at for span in cut.spans(side) for at in span), len(pair[side])]
                for side in (0, 1)
            ]
            assert all(own == sorted(own) for own in edges)
            left, right = (
                [s[a:b] for a, b in zip(e[::2], e[1::2], strict=True)]
                for s, e in zip(pair, edges, strict=True)
            )
            assert left == right


def test_each_opposition_is_listed_once(travel):
    clusters = padan.clusters(travel)
    everything = {feature.cluster.id: feature for feature in padan.features(clusters, repeats=True)}
    shown = padan.features(clusters)
    assert len(everything) == len(clusters) > 10 * len(shown)
    assert len({feature.cluster.label for feature in shown}) == len(shown)
    for feature in everything.values():
        if feature.transposes:
            (a, b), (c, d) = feature.cluster.pairs
            assert {(a, c), (c, a), (b, d), (d, b)} & set(
                everything[feature.transposes].cluster.pairs
            )


def test_an_opposition_split_by_case_is_gathered():
    sentences = ["That is it", "Try this", "The end is near", "I do", "I will go"]
    strings = sentences + [f"No, {s[0].lower() if s[0] == 'T' else s[0]}{s[1:]}" for s in sentences]
    whole, part = (
        f
        for f in padan.features(padan.clusters(strings), repeats=True)
        if f.cluster.label == "… : No, …"
    )
    assert (whole.size, part.part_of) == (5, whole.cluster.id)
    assert whole.cluster.key != part.cluster.key


def test_slots_are_told_from_grammar(travel):
    frames = [
        "Is there a {} near here?",
        "How can I get to the {}?",
        "I like the {}.",
        "Is the {} open?",
    ]
    places = ["subway station", "youth hostel", "post office"]
    found = padan.features(
        padan.clusters(travel + [frame.format(place) for frame in frames for place in places])
    )
    by_label = {feature.cluster.label: feature for feature in found}
    [slot] = [
        feature
        for label, feature in by_label.items()
        if "youth hostel" in label and "subway" in label
    ]
    assert (slot.role, slot.fillers) == ("slot", ("youth hostel", "subway station", "post office"))
    for label in (
        "He … : She …",
        "Is there a … ? : Where is the … ?",
        "Can I … here? : I'd like to … .",
    ):
        assert by_label[label].role == "grammar"


def test_allomorphs_and_reduplication():
    stems = {
        "mem": "baca beli buat bawa bayar buka",
        "meng": "ambil ajar isi ukur angkat ikat",
        "di": "baca beli ambil ajar jual dengar",
        "men": "jual dengar cari jaga dapat curi",
    }
    words = [
        word
        for prefix, own in stems.items()
        for stem in own.split()
        for word in (stem, prefix + stem)
    ]
    words += ["buku", "buku-buku", "anak", "anak-anak", "kupu-kupu"]
    allomorphs, reduplication = padan.extensions(padan.clusters(words), corpus=words)
    assert {cluster.label for cluster in allomorphs.clusters} == {
        "… : mem…",
        "… : men…",
        "… : meng…",
    }
    assert reduplication.to_dict() == {
        "extension": "reduplication",
        "label": "X : X-X",
        "pairs": [["anak", "anak-anak"], ["buku", "buku-buku"]],
        "clusters": [],
        "environments": [],
    }
