"""What a resolved document holds besides its chains: links, entities and direct speech."""

from dataclasses import dataclass, field

from padan.coref.spans import Span


@dataclass(frozen=True, slots=True)
class Link:
    """Why a mention joined the chain of its antecedent.

    Attributes:
        mention: the span of the mention that was linked.
        antecedent: the span of the mention that it was linked to.
        sieve: the name of the pass that made the link.
        reason: the evidence, in words for a reader.
        confidence: from 0 to 1 for a learned link; None for one that a rule made.

    Example:
        >>> document = padan.resolve("Sari tiba. Ia duduk.", model="sieve")
        >>> [link] = document.links
        >>> document[link.mention], document[link.antecedent], link.sieve
        ('Ia', 'Sari', 'pronoun')
    """

    mention: Span
    antecedent: Span
    sieve: str
    reason: str
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Entity:
    """What a chain refers to.

    Attributes:
        representative: the span of the mention that names it best.
        type: from a resolver, `person`, `organisation`, `place`, `work`, `event` or `other`;
            from `compact` and `neural` also `group` and `animal`.
        members: for a group such as `mereka` (they), a mention of each member.
        mentions: its own chain. A `Document` fills this in from its `clusters` when it is made.

    Example:
        >>> document = padan.resolve("Sari tiba. Ia duduk.", model="ranker")
        >>> [entity] = document.entities
        >>> document[entity.representative], entity.type
        ('Sari', 'person')
        >>> [document[span] for span in entity.mentions]
        ['Sari', 'Ia']
    """

    representative: Span
    type: str
    members: tuple[Span, ...] = ()
    mentions: tuple[Span, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Speech:
    """A stretch of direct speech.

    Attributes:
        span: where it stands in the text, with its quotation marks.
        speaker_mention: a mention of whoever speaks. None if the text does not say.
        confidence: how sure the speaker is to be right, from 0 to 1, or None.

    Example:
        >>> document = padan.resolve('"Saya lelah," kata Rina.', model="ranker")
        >>> [speech] = document.speech
        >>> document[speech.span], document[speech.speaker_mention]
        ('"Saya lelah,"', 'Rina')
    """

    span: Span
    speaker_mention: Span | None
    confidence: float | None = None
