"""What the search has learnt from its phrasings. `training` writes it to model.json beforehand.

It is a linear model. Each feature has a weight for some labels, and a text's score for a label is the
weighted sum of its features, with rare features counting for more.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import hypot, log
from pathlib import Path

FILE = Path(__file__).parent / "model.json"
UNIT = 0.05  # weights are kept as whole numbers of this

# What a text has, and how much each thing counts.
Features = Mapping[str, float]


@dataclass(frozen=True)
class Model:
    fingerprint: str  # of the lessons that it learnt from
    lessons: int  # how many there were
    vocabulary: dict[str, int]  # how often the phrasings use each word
    other_words: list[str]  # those that only the questions that nothing covers use
    labels: dict[str, float]  # the score that each starts from
    # For each feature: how many lessons had it, and then a label's place and its weight, in turn.
    # They are text such as "40 3 -1 17 4", which loads far quicker than lists would.
    features: dict[str, str]

    def uses(self, feature: str) -> int:
        return int(self.features.get(feature, "0").partition(" ")[0])

    def scores(self, features: Features) -> dict[str, float]:
        """A score for each label: about 1 if it fits, and about 0 if it does not."""
        scores = list(self.labels.values())
        uses = {feature: self.uses(feature) for feature in features}
        for feature, size in scaled(features, uses, self.lessons).items():
            _, *numbers = map(int, self.features[feature].split())
            for place, weight in zip(numbers[::2], numbers[1::2], strict=True):
                scores[place] += weight * UNIT * size
        return dict(zip(self.labels, scores, strict=True))


def scaled(features: Features, uses: Mapping[str, int], lessons: int) -> dict[str, float]:
    """The features that have been learnt, sized by their rarity and then scaled to a length of 1."""
    sizes = {key: size * log(1 + lessons / uses[key]) for key, size in features.items() if uses.get(key)}
    length = hypot(*sizes.values())
    return {key: size / length for key, size in sizes.items()}


@cache
def load_model() -> Model:
    return Model(**json.loads(FILE.read_text(encoding="utf-8")))
