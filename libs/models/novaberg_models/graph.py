"""The models as ONNX graphs with 8-bit weights, for one unpadded text at a time."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from novaberg_models.network import DIMENSIONS

_LAYERS = 12
_HEADS = 12
# Seven bits: with the full eight, the multiply-add of AVX2 saturates.
_WEIGHT_LIMIT = 63
_OFFSETS, _TYPES = (f"embeddings.{kind}_embeddings.weight" for kind in ("position", "token_type"))

Weights = Mapping[str, NDArray[Any]]


def encoder_graph(weights: Weights) -> onnx.ModelProto:
    """Gives each layer's mean state."""
    graph = _Builder(weights)
    first_axis = graph.constant(np.array([0], np.int64))
    means = [graph.node("ReduceMean", states, first_axis) for states in graph.layers()]
    return graph.finished(graph.node("Concat", *means, axis=0))


def tagger_graph(weights: Weights) -> onnx.ModelProto:
    """Gives each token's scores for all labels."""
    graph = _Builder(weights)
    return graph.finished(graph.dense(graph.layers()[-1], "head"))


def ranker_graph(weights: Weights) -> onnx.ModelProto:
    """Gives the pair's score, and each token's as the start and the end of an answer."""
    graph = _Builder(weights, epsilon=1e-5)
    states = graph.layers()[-1]
    first = graph.node("Gather", states, graph.constant(np.array([0], np.int64)))
    pooled = graph.node("Tanh", graph.dense(first, "classifier.dense"))
    return graph.finished(graph.dense(pooled, "classifier.out_proj"), graph.dense(states, "span"))


def weights_in(model: onnx.ModelProto) -> Weights:
    """What a graph was built from, but for the rounding, so that training can go on from it."""
    arrays = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    weights: dict[str, NDArray[Any]] = {
        name: array for name, array in arrays.items() if name.endswith((".weight", ".bias"))
    }
    for name in (name.removesuffix(".steps") for name in arrays if name.endswith(".steps")):
        weights[f"{name}.weight"] = (arrays[f"{name}.weight"] * arrays[f"{name}.steps"]).T
    return weights | {_TYPES: np.zeros((2, DIMENSIONS), np.float32)}


class _Builder:
    """Collects nodes and constants. Each method returns the name of its result."""

    def __init__(self, weights: Weights, epsilon: float = 1e-12) -> None:
        self.weights, self.epsilon = weights, epsilon
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def layers(self) -> list[str]:
        """The states after each layer, from `tokens` (length, 384) and their `positions`."""
        offsets = self.weights[_OFFSETS] + self.weights[_TYPES][0]
        placed = self.node("Gather", self.constant(offsets, _OFFSETS), "positions")
        states = [self.add_and_norm("tokens", placed, "embeddings.LayerNorm")]
        for layer in range(_LAYERS):
            states.append(self.layer(states[-1], f"encoder.layer.{layer}"))
        return states[1:]

    def finished(self, *results: str) -> onnx.ModelProto:
        inputs = [
            helper.make_tensor_value_info("tokens", TensorProto.FLOAT, ["length", DIMENSIONS]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, ["length"]),
        ]
        outputs = [helper.make_tensor_value_info(r, TensorProto.FLOAT, [None] * 2) for r in results]
        return helper.make_model_gen_version(
            helper.make_graph(self.nodes, "bert", inputs, outputs, self.constants),
            opset_imports=[helper.make_opsetid("", 20)],
        )

    def constant(self, value: NDArray[Any], name: str = "") -> str:
        name = name or f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def weight(self, name: str) -> str:
        return self.constant(self.weights[name], name)

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def layer(self, states: str, name: str) -> str:
        attended = self.attention(states, f"{name}.attention.self")
        attended = self.dense(attended, f"{name}.attention.output.dense")
        states = self.add_and_norm(states, attended, f"{name}.attention.output.LayerNorm")
        wide = self.node("Gelu", self.dense(states, f"{name}.intermediate.dense"))
        narrow = self.dense(wide, f"{name}.output.dense")
        return self.add_and_norm(states, narrow, f"{name}.output.LayerNorm")

    def attention(self, states: str, name: str) -> str:
        width = DIMENSIONS // _HEADS

        def by_head(part: str, axes: list[int]) -> str:
            split = self.reshape(self.dense(states, f"{name}.{part}"), -1, _HEADS, width)
            return self.node("Transpose", split, perm=axes)

        scores = self.node("MatMul", by_head("query", [1, 0, 2]), by_head("key", [1, 2, 0]))
        scores = self.node("Mul", scores, self.constant(np.array(width**-0.5, np.float32)))
        mixed = self.node("MatMul", self.node("Softmax", scores), by_head("value", [1, 0, 2]))
        return self.reshape(self.node("Transpose", mixed, perm=[1, 0, 2]), -1, DIMENSIONS)

    def dense(self, states: str, name: str) -> str:
        """The pattern that ONNX Runtime fuses into one quantised matrix product."""
        matrix = self.weights[f"{name}.weight"].T
        steps = np.abs(matrix).max(axis=0) / _WEIGHT_LIMIT
        quantised = self.constant(np.round(matrix / steps).astype(np.int8), f"{name}.weight")
        values, step, zero = (f"{name}.{part}" for part in ("values", "step", "zero"))
        self.nodes.append(helper.make_node("DynamicQuantizeLinear", [states], [values, step, zero]))
        no_offset = self.constant(np.zeros(len(steps), np.int8))
        product = self.node("MatMulInteger", values, quantised, zero, no_offset)
        scale = self.node("Mul", step, self.constant(steps, f"{name}.steps"))
        scaled = self.node("Mul", self.node("Cast", product, to=TensorProto.FLOAT), scale)
        return self.node("Add", scaled, self.weight(f"{name}.bias"))

    def add_and_norm(self, left: str, right: str, name: str) -> str:
        gain, bias = (self.weight(f"{name}.{p}") for p in ("weight", "bias"))
        total = self.node("Add", left, right)
        return self.node("LayerNormalization", total, gain, bias, epsilon=self.epsilon)

    def reshape(self, value: str, *shape: int) -> str:
        return self.node("Reshape", value, self.constant(np.array(shape, np.int64)))
