"""A pretrained encoder, with low-rank adapters (Hu et al., 2021) on its upper layers.

The 12 layers of XLM-RoBERTa are used like this:

    1 to 6      `lower`     never trained, so training computes their output only once
    7 to 9      `upper`     adapted; they give the states that the heads read
    10          `last`      adapted; only its attention is read
    11 and 12               not loaded

The names of these attributes are in the names of stored tensors.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from padan.coref.resolvers.blended import eight_bit_layers
from padan.coref.resolvers.blended.pretrained import load_pretrained
from padan.coref.resolvers.hardware import alone, best_device, best_type
from padan.indonesian.wordlists import words_in_order

# An adapter passes its input through so few dimensions, and its result counts so many times.
_RANK = 16
_SCALE = 2.0

# The most subwords that are read at once.
_LONGEST_WINDOW = 512

# RoBERTa numbers its positions from 2.
_UNUSED_POSITIONS = 2


class Adapter(nn.Module):
    """A frozen linear layer, and a small trained correction that is added to its result."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear
        self.down = nn.Linear(linear.in_features, _RANK, bias=False)
        self.up = nn.Linear(_RANK, linear.out_features, bias=False)
        # So training starts from the encoder as it is.
        nn.init.zeros_(self.up.weight)

    def forward(self, states: Tensor) -> Tensor:
        plain = self.linear(states)
        correction = self.up(_SCALE * self.down(states))
        return plain + correction

    def merged(self) -> nn.Linear:
        """The frozen layer, changed so that it does the work of both."""
        scaled_up = _SCALE * self.up.weight.data
        self.linear.weight.data += scaled_up @ self.down.weight.data
        return self.linear


class Encoded(NamedTuple):
    """What some layers make of one window.

    Attributes:
        states: a vector for each subword.
        queries: of all the attention heads of those layers, in the shape (heads, subwords, size).
        keys: of the same heads, in the same shape.
    """

    states: Tensor
    queries: Tensor
    keys: Tensor


class Encoder(nn.Module):
    """Reads one window in two steps: `encoder.above(encoder.below(ids))`.

    Attributes:
        name: its folder, or its name at Hugging Face.
        width: the length of a state.
        attention_heads: how many the adapted layers have together.
        window: the most subwords that it reads at once, with the special tokens.
        fingerprint: a few numbers, to tell that adapters meet the weights they were trained on.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.tokenizer, model = load_pretrained(name)
        self.embeddings = model.embeddings
        *layers, last = model.encoder.layer
        frozen_count = len(layers) * 2 // 3
        self.lower = nn.ModuleList(layers[:frozen_count])
        self.upper = nn.ModuleList(layers[frozen_count:])
        last_attention = last.attention.self
        self.last = nn.ModuleDict({"query": last_attention.query, "key": last_attention.key})
        self.requires_grad_(False).eval()

        config = model.config
        self.width: int = config.hidden_size
        self._heads_in_layer: int = config.num_attention_heads
        adapted_count = len(self.upper) + 1
        self.attention_heads = self._heads_in_layer * adapted_count
        self.window = min(_LONGEST_WINDOW, config.max_position_embeddings - _UNUSED_POSITIONS)
        self.fingerprint = [_mean_size(weights) for weights in last.parameters()]
        self._add_adapters()

    def below(self, ids: list[int]) -> Tensor:
        """The states of one window after the layers that are never trained."""
        device = self.embeddings.word_embeddings.weight.device
        batch = torch.tensor([ids], device=device)
        states = self.embeddings(input_ids=batch)[0]
        for layer in self.lower:
            states = self._through(layer, states).states
        return states

    def above(self, states: Tensor) -> Encoded:
        """What the adapted layers make of the states from `below`."""
        queries = []
        keys = []
        for layer in self.upper:
            states, query, key = self._through(layer, states)
            queries.append(query)
            keys.append(key)
        queries.append(self._by_head(self.last["query"](states)))
        keys.append(self._by_head(self.last["key"](states)))
        return Encoded(states, torch.cat(queries), torch.cat(keys))

    @alone()
    def prepare_to_read(self) -> None:
        """Give up training for speed: merge the adapters, and compute with fewer bits."""
        for path, module in list(self.named_modules()):
            if isinstance(module, Adapter):
                self.set_submodule(path, module.merged())
        device = best_device()
        if device.type == "cpu" and eight_bit_layers.is_available():
            eight_bit_layers.convert(self, self._read_typical_text)
        else:
            self.to(device, best_type(device))

    def _add_adapters(self) -> None:
        for path, module in list(self.named_modules()):
            if isinstance(module, nn.Linear) and not path.startswith("lower"):
                self.set_submodule(path, Adapter(module))

    def _read_typical_text(self) -> None:
        """Show the 8-bit layers the usual size of their inputs."""
        text = " ".join(words_in_order("calibration_text"))
        encoded = self.tokenizer(text, truncation=True, max_length=self.window)
        self.above(self.below(encoded["input_ids"]))

    def _through(self, layer: Any, states: Tensor) -> Encoded:
        """Run one layer. The library's own forward pass does not give out the queries and keys."""
        attention = layer.attention.self
        query = self._by_head(attention.query(states))
        key = self._by_head(attention.key(states))
        value = self._by_head(attention.value(states))
        # The function takes a batch, here of one window.
        by_head = scaled_dot_product_attention(query[None], key[None], value[None])[0]
        by_subword = by_head.transpose(0, 1).flatten(1)
        attended = layer.attention.output(by_subword, states)
        return Encoded(layer.feed_forward_chunk(attended), query, key)

    def _by_head(self, values: Tensor) -> Tensor:
        """From the shape (subwords, width) to (heads, subwords, size)."""
        split = values.view(len(values), self._heads_in_layer, -1)
        return split.transpose(0, 1)


def _mean_size(weights: Tensor) -> float:
    sizes = weights.detach().double().abs()
    return float(sizes.mean())
