"""The sieve resolver: the six passes of Artari et al. (2021), the surest first.

Each pass has a file of its own name. `detection.py` finds the mentions, `candidates.py` finds the
nearest earlier mention that a rule accepts, and `model.py` offers it all as a resolver.

To add a pass:

1. Write a new file here, with a function from the passage and its chains to proposals.
   `exact_match.py` is the smallest example. A pass only proposes links, each with its reason;
   `Chains.merge` makes them.
2. Add a line to `PAPER_SIEVES` below. Its key is the name by which users choose the pass and see
   it in a link, and its place is the pass's number.
3. Add a passage that it must link and one that it must not to `tests/coref/test_sieves.py`.

This model is the reference that others are compared with, so it holds no rule that the paper
lacks. To try a rule of your own, leave the table as it is and give the function to a run:
`padan.resolve(text, model="sieve", passes=["1-5", my_pass, "pronoun"])`.
"""

from padan.coref.chains import Pass
from padan.coref.resolvers.sieve.exact_match import exact_match
from padan.coref.resolvers.sieve.precise_constructs import precise_constructs
from padan.coref.resolvers.sieve.pronoun import pronoun
from padan.coref.resolvers.sieve.proper_head import proper_head
from padan.coref.resolvers.sieve.relaxed_head import relaxed_head
from padan.coref.resolvers.sieve.strict_head import strict_head

PAPER_SIEVES: dict[str, Pass] = {
    "exact_match": exact_match,
    "precise_constructs": precise_constructs,
    "strict_head": strict_head,
    "proper_head": proper_head,
    "relaxed_head": relaxed_head,
    "pronoun": pronoun,
}
