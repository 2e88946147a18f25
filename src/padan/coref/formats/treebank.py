"""Plain CoNLL-U: from its lines to a text with offsets, and back."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from padan.coref.document import Document, Span
from padan.coref.formats.layout import Marked, lay_out
from padan.errors import InputError

_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_ESCAPES = {" ": "s", "\t": "t", "\r": "r", "\n": "n", "|": "p", "\\": "\\"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}


def attributes(misc: str) -> dict[str, str]:
    return {name: value for name, _, value in (item.partition("=") for item in misc.split("|"))}


class Treebank:
    """The text is the tokens, spaced as `SpaceAfter`, `SpacesAfter` and `newpar` say."""

    def __init__(self, lines: list[str], first_line: int) -> None:
        self.lines, self.first_line = lines, first_line
        self.words: dict[int, Span] = {}
        """By the index of the line. An empty node's span is empty or reversed."""
        self.tokens: list[list[Span]] = []
        pieces: list[str] = []
        length, gap, spelled, is_new = 0, "", False, True
        covered, token, parts = 0, (0, 0), list[tuple[int, str]]()
        for index, line in enumerate(lines):
            if not line.strip() or line.startswith("#"):
                is_new, covered = is_new or not line.strip(), 0 if not line.strip() else covered
                gap = "\n\n" if re.match(r"#\s*newpar\b", line) and pieces and not spelled else gap
                continue
            cells = line.split("\t")
            number = _ID.fullmatch(cells[0])
            if len(cells) != 10 or not number or not cells[1]:
                raise InputError(
                    f"line {first_line + index}: expected a number and nine more columns, apart by tabs."
                )
            if number[2] == ".":
                self.words[index] = length + len(gap), length
            elif not number[2] and int(number[1]) <= covered:
                parts.append((index, cells[1]))
                if int(number[1]) == covered:
                    self._place(parts, pieces[-1], token)
            else:
                misc = attributes(cells[9])
                pieces += [gap if pieces else _unescape(misc.get("SpacesBefore", "")), cells[1]]
                token = length + len(pieces[-2]), length + len(pieces[-2]) + len(cells[1])
                length, spelled = token[1], "SpacesAfter" in misc
                gap = (
                    _unescape(misc["SpacesAfter"])
                    if spelled
                    else ""
                    if misc.get("SpaceAfter") == "No"
                    else " "
                )
                self.tokens += [[]] if is_new else []
                is_new, covered, parts = False, int(number[3] or 0), []
                if not covered:
                    self._place([(index, cells[1])], cells[1], token)
        self.text = "".join(pieces) + (gap if spelled else "")
        self.words = dict(sorted(self.words.items()))
        self._starts, self._ends = (
            {span[side] for s in self.tokens for span in s} for side in (0, 1)
        )
        self._openings = [sentence[0][0] for sentence in self.tokens if sentence]

    def holds(self, start: int, end: int) -> bool:
        """Whether a span is whole words of one sentence."""
        one_sentence = bisect_right(self._openings, start) == bisect_right(self._openings, end - 1)
        return start in self._starts and end in self._ends and one_sentence

    def _place(self, parts: list[tuple[int, str]], form: str, token: Span) -> None:
        """Find the words of a token in it. Where they are spelled otherwise (`des`), each spans all of it."""
        spans, end = [], 0
        for _, part in parts:
            part = part.strip("-") or part if len(parts) > 1 and part not in form else part
            start = form.find(part, end)
            if start < 0:
                spans = [token] * len(parts)
                break
            end = start + len(part)
            spans.append((token[0] + start, token[0] + end))
        self.words.update((index, span) for (index, _), span in zip(parts, spans, strict=True))
        self.tokens[-1] += dict.fromkeys(spans)


def treebank_lines(document: Document, mentions: list[Marked], name: str) -> Iterator[str]:
    """Words in a flat placeholder tree, since readers expect a tree. A word with clitics is a multiword token."""
    text, sentences = document.text, lay_out(document, mentions)
    following = iter([*(word[0][0] for sentence in sentences for word in sentence), len(text)][1:])
    before = text[: len(text) - len(text.lstrip())]
    for count, sentence in enumerate(sentences, 1):
        yield f"# sent_id = {name}-{count}"
        yield f"# text = {' '.join(text[sentence[0][0][0] : sentence[-1][-1][1]].split())}"
        number = 1
        for word in sentence:
            start, end = word[0][0], word[-1][1]
            gap = text[end : next(following)]
            plain = gap == " " if end + len(gap) < len(text) else not gap
            items = [] if plain else [f"SpacesAfter={_escape(gap)}" if gap else "SpaceAfter=No"]
            misc, before = (
                "|".join(items + [f"SpacesBefore={_escape(before)}"] * bool(before)) or "_",
                "",
            )
            if len(word) > 1:
                yield _row(f"{number}-{number + len(word) - 1}", text[start:end], misc)
            for part in word:
                yield _row(str(number), document[part], misc if len(word) == 1 else "_")
                number += 1
        yield ""


def _row(number: str, form: str, misc: str) -> str:
    head, relation = (
        ("_", "_") if "-" in number else ("0", "root") if number == "1" else ("1", "dep")
    )
    return "\t".join([number, form, *"_" * 4, head, relation, "_", misc])


def _escape(spaces: str) -> str:
    return "".join("\\" + _ESCAPES.get(character, f"u{ord(character):04X}") for character in spaces)


def _unescape(value: str) -> str:
    return re.sub(
        r"\\(?:u([0-9A-Fa-f]{4})|(.))",
        lambda m: chr(int(m[1], 16)) if m[1] else _UNESCAPES.get(m[2], m[0]),
        value,
    )
