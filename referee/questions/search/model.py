"""A small linear model: one support vector machine a label, trained by dual coordinate descent."""

from array import array
from collections import Counter
from collections.abc import Mapping, MutableSequence
from math import hypot, log
from operator import mul
from zlib import crc32

# What a text has, and how much each thing counts.
Features = Mapping[str, float]
# A number for each label. These are arrays, which take a quarter of the memory of lists.
Row = MutableSequence[float]
# For each feature of a text: its weights, and its size.
Vector = list[tuple[Row, float]]

PASSES = 3
SLACK = 0.2  # more gives a smoother fit
MARGIN = 0.05  # how far below zero the wrong labels are pushed
SMALLEST_STEP = 0.06  # skipping smaller ones saves much of the time


class Model:
    def __init__(self, examples: list[tuple[str, Features]]) -> None:
        self.labels = list(dict.fromkeys(label for label, _ in examples))
        counts = Counter(feature for _, features in examples for feature in features)
        self.rarity = {feature: log(1 + len(examples) / count) for feature, count in counts.items()}
        self.weights = {feature: self._zeros() for feature in self.rarity}
        self._train(examples)

    def scores(self, features: Features) -> dict[str, float]:
        """About 1 for a label that fits, and 0 or less for one that does not."""
        return dict(zip(self.labels, self._sums(self._vector(features)), strict=True))

    def _zeros(self) -> Row:
        return array("f", [0]) * len(self.labels)

    def _vector(self, features: Features) -> Vector:
        """The known features, scaled to a length of 1."""
        sizes = {key: size * self.rarity[key] for key, size in features.items() if key in self.rarity}
        length = hypot(*sizes.values())
        return [(self.weights[key], size / length) for key, size in sizes.items()]

    def _sums(self, vector: Vector) -> list[float]:
        if not vector:
            return [0.0] * len(self.labels)
        rows, sizes = zip(*vector, strict=True)
        return [sum(map(mul, weights, sizes)) for weights in zip(*rows, strict=True)]

    def _train(self, examples: list[tuple[str, Features]]) -> None:
        pulls = [self._zeros() for _ in examples]
        for number in range(PASSES):
            # A shuffle that is the same everywhere.
            for place in sorted(range(len(examples)), key=lambda n: crc32(f"{n} {number}".encode())):
                label, features = examples[place]
                self._learn(self.labels.index(label), self._vector(features), pulls[place])

    def _learn(self, right: int, vector: Vector, pulls: Row) -> None:
        """`pulls` holds how hard this example has pulled on each label so far."""
        for label, score in enumerate(self._sums(vector)):
            gap = 1 - score if label == right else MARGIN + score
            if gap <= SMALLEST_STEP and not pulls[label]:
                continue
            step = max((gap - SLACK * pulls[label]) / (1 + SLACK), -pulls[label])
            if abs(step) > SMALLEST_STEP:
                pulls[label] += step
                change = step if label == right else -step
                for weights, size in vector:
                    weights[label] += change * size
