"""The resolvers `compact` and `neural`, in which an encoder reads the text once.

Small networks, the *heads*, turn the encoder's vectors into scores. The scores choose the *items*,
which are the mentions and the stretches of direct speech, and join them into chains. A stretch of
speech stands for its speaker, so in `"Saya lelah," kata Rina.` ("I am tired," said Rina) the
quotation, `Saya` and `Rina` are three items of one chain. Last, the chains are handed out as
links, each with a pass and a reason.

Start with `model.py`, which runs these steps in order:

    1. Read the text
       subwords       a token's subwords
       reading        the tokens with their marks, cut into windows
       network        runs the encoder on each window
    2. Score it
       scores         runs the heads, window by window, and remembers earlier items
       heads          the heads, and the shapes of their weights
       attention      how much the encoder attends from one item to another
       items          what an item is
       selection      from scores to mentions and speech
       descriptions   an item's form, words and place
       candidates     which earlier items an item is compared with
       head_inputs    the features of spans and items
       pair_inputs    the features of pairs of items
       scored_item    an item with its scores, in little memory
    3. Make the chains
       dialogue       what the layout of a dialogue says about its speakers
       clustering     from scores to chains and confidences; the tuned thresholds
       passage        the items that are shown as mentions
       entities       each chain's type, members and speech
    4. Explain them
       linking        each mention's antecedent and pass
       reasons        each link's reason

The other files load a model, or make one:

    stored            the model file
    bundled_encoder   the encoder that a compact model has in its own file
    pretrained        the published encoder that a neural model names
    fetching          finds or downloads that encoder
    building          prepares it once, in the cache
    graph             the encoder as an ONNX graph
    onnx_messages     the parts of an ONNX file
    arrays            array types, and the operations that the heads use
    learning/         training

Resolving needs ONNX Runtime and NumPy. Only `learning` needs PyTorch.

To add a pass, append its name to `PASSES` in `linking.py`, say in `_ChainSoFar.link` there which
links belong to it, and give it its words in `reasons.py`. The ranker has the same list of passes.
A pass here only names links within the chains of step 3. A rule that changes those chains goes in
`dialogue.py` if it shifts the odds, or in `Description.identity` if it forbids a link.

Stored models depend on `subwords`, `reading`, `descriptions`, `head_inputs`, `pair_inputs`,
`attention` and `heads`: their weights were trained on what these files compute.
"""

import os

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
