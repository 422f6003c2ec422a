"""A small linear model: one support vector machine for each label, trained by dual coordinate descent.

Each feature has a weight for each label, and a text's score for a label is the weighted sum of its features,
with rare features counting for more. Training visits every example a few times. Wherever its own label scores
under 1, or another label scores above about 0, it moves the weights of that example's features to close most
of the gap.
"""

from array import array
from collections import Counter
from collections.abc import Mapping, MutableSequence
from math import hypot, log
from operator import mul
from zlib import crc32

# What a text has, and how much each thing counts.
Features = Mapping[str, float]
# A number for each label. These are arrays, which take a quarter of the memory of lists.
PerLabel = MutableSequence[float]
# For each feature of a text: the model's own weights for it, and its size in that text.
Vector = list[tuple[PerLabel, float]]

PASSES = 3
SLACK = 0.2  # more gives a smoother fit
MARGIN = 0.05  # how far below zero the wrong labels are pushed
SMALLEST_STEP = 0.06  # skipping smaller ones saves much of the time


class Model:
    """Learns from examples, each a label with its features, as soon as it is made."""

    def __init__(self, examples: list[tuple[str, Features]]) -> None:
        self.labels = list(dict.fromkeys(label for label, _ in examples))
        counts = Counter(feature for _, features in examples for feature in features)
        self.rarity = {feature: log(1 + len(examples) / count) for feature, count in counts.items()}
        self.weights = {feature: self._zeros() for feature in self.rarity}
        self._train(examples)

    def scores(self, features: Features) -> dict[str, float]:
        """A score for each label: about 1 if it fits, and 0 or less if it does not."""
        return dict(zip(self.labels, self._weighted_sums(self._vector(features)), strict=True))

    def _zeros(self) -> PerLabel:
        return array("f", [0]) * len(self.labels)

    def _vector(self, features: Features) -> Vector:
        """The features that the model knows, sized by their rarity and then scaled to a length of 1."""
        sizes = {key: size * self.rarity[key] for key, size in features.items() if key in self.rarity}
        length = hypot(*sizes.values())
        return [(self.weights[key], size / length) for key, size in sizes.items()]

    def _weighted_sums(self, vector: Vector) -> list[float]:
        """The score for each label. Training spends most of its time here, so the loops are left to C."""
        if not vector:
            return [0.0] * len(self.labels)
        weights_by_feature, sizes = zip(*vector, strict=True)
        weights_by_label = zip(*weights_by_feature, strict=True)
        return [sum(map(mul, weights, sizes)) for weights in weights_by_label]

    def _train(self, examples: list[tuple[str, Features]]) -> None:
        pulls = [self._zeros() for _ in examples]
        for pass_number in range(PASSES):
            for place in _shuffled_places(len(examples), seed=pass_number):
                label, features = examples[place]
                self._learn(self.labels.index(label), self._vector(features), pulls[place])

    def _learn(self, right_label: int, vector: Vector, pulls: PerLabel) -> None:
        """Move the weights towards one example. `pulls` holds how hard it has pulled on each label so far."""
        for label, score in enumerate(self._weighted_sums(vector)):
            gap = 1 - score if label == right_label else MARGIN + score
            if gap <= SMALLEST_STEP and not pulls[label]:
                continue
            # An example may give back what it has pulled, but no more.
            step = max((gap - SLACK * pulls[label]) / (1 + SLACK), -pulls[label])
            if abs(step) > SMALLEST_STEP:
                pulls[label] += step
                change = step if label == right_label else -step
                for weights, size in vector:
                    weights[label] += change * size


def _shuffled_places(count: int, seed: int) -> list[int]:
    """The numbers below `count`, in a mixed order that is the same on every machine and every Python."""
    return sorted(range(count), key=lambda place: crc32(f"{place} {seed}".encode()))
