"""`padan.solve`, which checks its arguments and hands them to `equation.py`."""

from itertools import islice

from padan import limits
from padan.analogy.solver.equation import Equation
from padan.analogy.strings import check_length, normalise
from padan.errors import InputError
from padan.settings import setting


def solve(
    a: str,
    b: str,
    c: str,
    *,
    top: int | None = None,
    unit: str = "char",
    max_length: int = limits.MAX_STRING_LENGTH,
) -> list[str]:
    """Solve `a : b :: c : x`, which reads "a is to b as c is to what?".

    The search is bounded. If it ends before it has seen every solution, and fewer than `top` are
    found, it says so in a warning of the `padan` logger.

    Args:
        a: the left string of the known pair.
        b: its right string.
        c: the left string of the pair to complete.
        top: stop at this many solutions. `top=1` is far quicker than all.
        unit: `char` or `word`, the symbols that the strings are made of.
        max_length: the most characters in one of the three strings.

    Returns:
        The solutions, best first; an empty list if there is none. Each meets the definition's
        counts and distances.

    Raises:
        InputError: if `top` is below 1, if the unit is unknown, or if a term is no string or is
            longer than `max_length`.

    Example:
        >>> padan.solve("walk", "walked", "talk", top=1)
        ['talked']
        >>> padan.solve("go", "went", "run")
        []
    """
    if top is not None and top < 1:
        raise InputError(
            f"{setting('top')} must be 1 or more, not {top}. Leave it out to get every solution."
        )
    strings = normalise([a, b, c], unit, lowercase=False)
    check_length(strings, max_length)
    solutions = Equation(strings, unit).solutions()
    return list(islice(solutions, top))


def best_solution(a: str, b: str, c: str, unit: str) -> str | None:
    """The first solution of normalised strings, or None.

    It is for callers that solve many equations, and have no use for a solution that only the
    exhaustive search finds.
    """
    solutions = Equation([a, b, c], unit).solutions(exhaustive=False)
    return next(solutions, None)
