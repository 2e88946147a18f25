// The corrections that can be made to a document. A span is [start, end] in code points.
//
// Each function takes an *annotation*, `{clusters, links, entities, speech}` as in a document's record,
// and gives a new one. Nothing is changed in place, so Undo only has to put the old one back.
"use strict";

const ANNOTATION_FIELDS = ["clusters", "links", "entities", "speech"];

const isSame = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];
const holdsSpan = (spans, span) => spans.some((other) => isSame(other, span));
const chainIndex = ({ clusters }, span) => clusters.findIndex((chain) => holdsSpan(chain, span));

function annotationOf(record) {
  return Object.fromEntries(ANNOTATION_FIELDS.map((name) => [name, record[name]]));
}

/** A chain's entity. An annotated file may have none. */
function entityAt({ clusters, entities }, index) {
  return entities?.[index] ?? { representative: clusters[index][0], type: "other" };
}

/**
 * Put new chains, each `{spans, entity}`, in the place of those at `indices`.
 * A link, a member or a speaker stays as far as it is still true of the chains.
 */
function withChains(annotation, indices, added) {
  const old = annotation.clusters.map((spans, index) => ({ spans, entity: entityAt(annotation, index) }));
  const sorted = added.map(({ spans, entity }) => ({ spans: spans.toSorted(byOpening), entity }));
  const chains = [...old.filter((_, index) => !indices.includes(index)), ...sorted]
    .filter(({ spans }) => spans.length)
    .sort((one, other) => byOpening(one.spans[0], other.spans[0]));

  const indexByKey = new Map(chains.flatMap(({ spans }, index) => spans.map((span) => [keyOf(span), index])));
  const indexOf = (span) => (span ? indexByKey.get(keyOf(span)) : undefined);

  function entityOf({ spans, entity: { members = [], ...entity } }, index) {
    if (indexOf(entity.representative) !== index) entity.representative = spans[0];
    // A group has each other chain as a member once at most.
    const byChain = new Map(members.map((member) => [indexOf(member), member]));
    byChain.delete(undefined);
    byChain.delete(index);
    return byChain.size ? { ...entity, members: [...byChain.values()].sort(byOpening) } : entity;
  }

  function speechOf(speech) {
    const speaker = indexOf(speech.speaker_mention);
    if (speaker !== undefined) return { ...speech, speaker };
    return { ...speech, speaker: null, speaker_mention: null, confidence: null };
  }

  const isTrue = ({ mention, antecedent }) => indexOf(mention) !== undefined && indexOf(mention) === indexOf(antecedent);
  const entities = chains.map(entityOf);
  const saysMore = annotation.entities || entities.some(({ type, members }) => type !== "other" || members);
  return {
    clusters: chains.map(({ spans }) => spans),
    links: annotation.links.filter(isTrue),
    entities: saysMore ? entities : undefined,
    speech: annotation.speech?.map(speechOf),
  };
}

/** Whatever means an entity by the mention `from` means it by `to` instead. */
function withReferencesMoved(annotation, from, to) {
  const moved = (span) => (to && isSame(span, from) ? to : span);
  const entityOf = (entity) => ({ ...entity, representative: moved(entity.representative), members: entity.members?.map(moved) });
  return {
    ...annotation,
    entities: annotation.entities?.map(entityOf),
    speech: annotation.speech?.map((speech) => ({ ...speech, speaker_mention: moved(speech.speaker_mention) })),
  };
}

function addMention(annotation, span) {
  return withChains(annotation, [], [{ spans: [span], entity: { representative: span, type: "other" } }]);
}

function removeMention(annotation, span) {
  const index = chainIndex(annotation, span);
  const rest = annotation.clusters[index].filter((other) => !isSame(other, span));
  const { representative } = entityAt(annotation, index);
  const heir = holdsSpan(rest, representative) ? representative : rest[0];
  const mended = withReferencesMoved(annotation, span, heir);
  return withChains(mended, [index], [{ spans: rest, entity: entityAt(mended, index) }]);
}

/** Give a mention other edges. It keeps its chain, its links and all that refers to it. */
function moveBoundary(annotation, from, to) {
  const index = chainIndex(annotation, from);
  const moved = (span) => (isSame(span, from) ? to : span);
  const links = annotation.links.map((link) => ({ ...link, mention: moved(link.mention), antecedent: moved(link.antecedent) }));
  const mended = { ...withReferencesMoved(annotation, from, to), links };
  return withChains(mended, [index], [{ spans: annotation.clusters[index].map(moved), entity: entityAt(mended, index) }]);
}

/** Part a chain in two: the mentions that `leave`, and the others. Both keep its type, and the others its members. */
function partChain(annotation, index, leaves) {
  const spans = annotation.clusters[index];
  const entity = entityAt(annotation, index);
  const staying = { spans: spans.filter((span) => !leaves(span)), entity };
  const type = entity.members ? "other" : entity.type;
  const leaving = { spans: spans.filter(leaves), entity: { representative: entity.representative, type } };
  return withChains(annotation, [index], [staying, leaving]);
}

function splitBefore(annotation, span) {
  return partChain(annotation, chainIndex(annotation, span), (other) => byOpening(other, span) >= 0);
}

function takeOut(annotation, span) {
  const index = chainIndex(annotation, span);
  if (annotation.clusters[index].length === 1) return annotation;
  return partChain(annotation, index, (other) => isSame(other, span));
}

/** Join the chains of two mentions. The target's keeps its name, and its type if it has one. */
function mergeChains(annotation, span, target) {
  const indices = [target, span].map((each) => chainIndex(annotation, each));
  const [kept, joining] = indices.map((index) => entityAt(annotation, index));
  const entity = {
    ...joining,
    ...kept,
    type: kept.type === "other" ? joining.type : kept.type,
    members: [...(kept.members ?? []), ...(joining.members ?? [])],
  };
  return withChains(annotation, indices, [{ spans: indices.flatMap((index) => annotation.clusters[index]), entity }]);
}

/** Move one mention to the chain of the target. */
function moveMention(annotation, span, target) {
  return mergeChains(takeOut(annotation, span), span, target);
}

function changeEntity(annotation, span, changes) {
  const index = chainIndex(annotation, span);
  const entity = { ...entityAt(annotation, index), ...changes };
  return withChains(annotation, [index], [{ spans: annotation.clusters[index], entity }]);
}

/** `corrected` tells the stepper that no pass found these members. */
function setMembers(annotation, span, members) {
  const { type } = entityAt(annotation, chainIndex(annotation, span));
  return changeEntity(annotation, span, { members, corrected: true, type: members.length ? "group" : type });
}

/** Give a stretch of speech this speaker, or with null none. A new stretch replaces those that it overlaps. */
function setSpeaker(annotation, stretch, mention) {
  const speech = { span: stretch, speaker: null, speaker_mention: mention, confidence: mention && 1 };
  const { speech: others = [] } = removeSpeech(annotation, stretch);
  return withChains({ ...annotation, speech: [...others, speech].sort((one, other) => byOpening(one.span, other.span)) }, [], []);
}

function removeSpeech(annotation, [start, end]) {
  const speech = annotation.speech ?? [];
  const isKnown = speech.some(({ span }) => isSame(span, [start, end]));
  const goes = ({ span }) => (isKnown ? isSame(span, [start, end]) : span[0] < end && start < span[1]);
  const rest = speech.filter((each) => !goes(each));
  return { ...annotation, speech: rest.length ? rest : undefined };
}

/** A link that the user has found right is sure. */
function confirmLinks(annotation, span) {
  const confirmed = (link) => ({ ...link, confidence: 1, reason: `${link.reason}; confirmed in the explorer` });
  const isOpen = (link) => isSame(link.mention, span) && link.confidence < 1;
  return { ...annotation, links: annotation.links.map((link) => (isOpen(link) ? confirmed(link) : link)) };
}
