"""Judging whether an edit may be made at one site of a string.

The cluster `He … : She …` replaces `He` with `She`. That is right in `He is a pilot.`, but in
`Help me.` it would give `Shelp me.` This file has the two tests that tell such cases apart. A
*site* is the stretch `string[start:end]` that the edit replaces. For an insertion it is empty.

1. What kind of place is the site? (`place_of`)

A *place* is what stands just before the site and just after it. A cluster's edit is made only at
the kinds of place where its own members make it. With the site in brackets:

    site             before    after          place
    [He] is here.    edge      space          0 * 6 + 1 = 1
    [He]lp me.       edge      letter         0 * 6 + 3 = 3
    He [is] here.    space     space          1 * 6 + 1 = 7
    He is here[].    letter    final sign     3 * 6 + 5 = 23

The members of `He … : She …` show place 1, so `Help me.` with its place 3 is left alone.

2. Does the result read well? (`plausibility`)

The edit is tried, and that puts tokens side by side that were not so before. (A token is a word or
a sign; in a word list it is a letter.) Such a meeting of two tokens is a *joint*. There is one on
each side of the new text, or only one if whole tokens were deleted:

    He [is] here.      is -> was       He | was | here.
    He is [not ]here.  not -> nothing  He is | here.
    the book[] fell    nothing -> s    the | books | fell

Each joint is scored by its *lift*: how many times more often the corpus has the two tokens
together than chance would (see `bigrams.py`). If `He was` has a lift of 8 and `was here` one of
0.5, the first edit scores 8 * 0.5 = 4. An edit is refused, with a score of 0, if it makes up a word
such as `Shelp`, or if one joint is far less likely than chance.

Strings here are arrays of characters with flags such as `SPACE`: see `oppositions/characters.py`.
`site_choosing.py` puts both tests to each possible site of a new string. `rule_learning.py` puts
them to the members, to learn which places and scores are normal for a cluster.
"""

import numpy as np

from padan.analogy.jit import Array, inlined_step, step
from padan.analogy.oppositions.characters import APOSTROPHE, LETTER, SPACE, WORD
from padan.analogy.space.bigrams import Tables, lift
from padan.analogy.space.tokens import token_after, token_before, token_end, token_slot, token_start

# What can stand on either side of a site.
AN_EDGE = 0  # Nothing: the string starts or ends here.
A_SPACE = 1
A_SIGN = 2  # Punctuation, or any other symbol.
A_LETTER = 3  # Or anything else that words are made of, such as a digit or an apostrophe.
KINDS_BEFORE = 4

# After a site, a space or a sign is *final* if no letter follows it. This tells the end of a
# sentence from its middle: `, please` goes before the full stop, and not before every sign.
A_FINAL_SPACE = 4
A_FINAL_SIGN = 5
KINDS_AFTER = 6

# A place is the number `before * KINDS_AFTER + after`, so there are 24 of them.
PLACES = KINDS_BEFORE * KINDS_AFTER
INSIDE_WORD = A_LETTER * KINDS_AFTER + A_LETTER

# Only this many characters on either side of a site are read, so that a long string costs no more
# than a short one. A longer word is cut off, and so counts as unseen.
WINDOW = 40

# An edit is refused if the lift of a joint is below this: about 33 times rarer than chance. A
# replacement needs no more than to pass this test, since a string that holds the text to replace is
# likely to belong already. An insertion has to score higher: see `insertion_thresholds.py`.
LEAST_LIFT = 0.03

# The score of an edit that must not be made.
REFUSED = 0.0


@step
def place_of(string: Array, start: int, end: int, ending: int) -> int:
    """The kind of place of the site `string[start:end]`, as a number below `PLACES`.

    `ending` is where the string's final punctuation starts, as `letters_end` gives it.
    """
    before = AN_EDGE
    if start > 0:
        before = _kind_of(string[start - 1])

    after = AN_EDGE
    if end < len(string):
        after = _kind_of(string[end])

    no_letter_follows = end >= ending
    if no_letter_follows:
        if after == A_SPACE:
            after = A_FINAL_SPACE
        elif after == A_SIGN:
            after = A_FINAL_SIGN
    return before * KINDS_AFTER + after


@step
def _kind_of(character: int) -> int:
    if character & SPACE:
        return A_SPACE
    if character & (LETTER | APOSTROPHE | WORD):
        return A_LETTER
    return A_SIGN


@step
def plausibility(
    tables: Tables, string: Array, start: int, end: int, new: Array, left_out: int, window: Array
) -> float:
    """How well the string reads with `new` in the place of `string[start:end]`.

    Args:
        tables: the corpus's counts of tokens and bigrams. They know a token by a number, its slot.
        left_out: 0 for a new string, and 1 for a member of a cluster. A member's counterpart is in
            the corpus, so one occurrence of each of its bigrams is ignored. It then scores as it
            would if it were new.
        window: room to write the result in, since a step of a kernel cannot allocate. It must hold
            `new` and `WINDOW` characters on either side.

    Returns:
        The product of the joints' lifts, in which 1 is as good as chance; or `REFUSED`.
    """
    length = _write_edited(string, start, end, new, window)
    edited = window[:length]
    new_start = min(start, WINDOW)
    new_end = new_start + len(new)

    # New text may become part of a word, as the `s` of `books` does. The joints are then at the
    # edges of that whole word.
    left_joint = token_start(edited, new_start)
    right_joint = token_end(edited, new_end)

    # A member is known to be right, so it is scored however rare its joints are.
    least_lift = 0.0 if left_out else LEAST_LIFT

    score = 1.0
    for joint in (left_joint, right_joint):
        before = token_before(tables.tokens, edited, joint)
        after = token_after(tables.tokens, edited, joint)

        # Where a joint had to move outwards, the word on its inner side has been changed.
        if joint < new_start:
            is_unseen_word = tables.counts[after] == 0
        elif joint > new_end:
            is_unseen_word = tables.counts[before] == 0
        else:
            is_unseen_word = False
        if is_unseen_word and not _is_affix_of_known_word(tables, string, start, end):
            return REFUSED

        # One very bad joint is enough: a good one on the other side must not make up for it.
        joint_lift = lift(tables, before, after, left_out)
        if joint_lift < least_lift:
            return REFUSED
        score *= joint_lift

        if left_joint == right_joint:
            break  # Whole tokens were deleted, which leaves one joint.
    return score


@inlined_step
def _write_edited(string: Array, start: int, end: int, new: Array, window: Array) -> int:
    """Write `new` between the site's neighbouring characters, and return the length written."""
    text_before = string[max(0, start - WINDOW) : start]
    text_after = string[end : end + WINDOW]
    length = 0
    for part in (text_before, new, text_after):
        for character in part:
            # An unsigned index spares Numba its test for a negative one.
            window[np.uint64(length)] = character
            length += 1
    return length


@step
def _is_affix_of_known_word(tables: Tables, string: Array, start: int, end: int) -> bool:
    """Whether the site is a prefix or a suffix, and the rest of its word is in the corpus.

    An edit there may make a word that the corpus lacks. Take `-mu` (your) to `-nya` (his, her). In
    `bukumu` (your book) the rest is `buku` (book), so `bukunya` is believed without being seen. In
    `kamu` (you) the rest is `ka`, which is no word, so `kanya` is refused.
    """
    if start == end:
        return False  # An insertion fits any word, so a known word is no evidence for it.
    word_start = token_start(string, start)
    word_end = token_end(string, end)
    has_rest_before = word_start < start
    has_rest_after = end < word_end
    if has_rest_before and not has_rest_after:
        stem = string[word_start:start]
    elif has_rest_after and not has_rest_before:
        stem = string[end:word_end]
    else:
        return False  # The site is the middle of a word, or a whole word.
    stem_slot = token_slot(tables.tokens, stem)
    return bool(tables.counts[stem_slot] > 0)
