"""The six passes of Artari et al. (2021), in order. A sieve proposes links; `Chains.merge` makes them.

This model is the reference that others are compared with, so it holds no rule that the paper lacks.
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
