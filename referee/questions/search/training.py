"""Teach the search its phrasings, and write model.json. The app never runs this.

After changing a phrasing, the glossary or the features, install the `train` extra and run:

    python -m referee.questions.search.training

It fits two sets of support vector machines: one for a question's topic, and one for its point.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from referee.questions.points import points, topic_of
from referee.questions.search.lessons import Lessons, read_lessons
from referee.questions.search.model import FILE, UNIT, Features, Model, scaled

FEWEST_USES = 2  # a feature that fewer lessons have is left out
# To keep the file small, a weight is left out if it is below SMALLEST_WEIGHT / uses ** POWER, so that a
# common feature keeps smaller ones.
SMALLEST_WEIGHT = 0.2
POWER = 0.3
CLOSENESS = 1.0  # of the fit; less is smoother


def train(lessons: Lessons) -> Model:
    counts = Counter(feature for features in lessons.features for feature in features)
    uses = {feature: count for feature, count in counts.items() if count >= FEWEST_USES}
    count = len(lessons.subjects)
    examples = [
        (subject, scaled(features, uses, count))
        for subject, features in zip(lessons.subjects, lessons.features, strict=True)
    ]

    labels: dict[str, float] = {}
    rows: dict[str, str] = {}
    for labelled in (
        [(topic_of(subject), features) for subject, features in examples],
        [(subject, features) for subject, features in examples if subject in points()],
    ):
        for label, start, weights in _fit(labelled, uses):
            for feature, weight in weights.items():
                rows[feature] = f"{rows.get(feature, uses[feature])} {len(labels)} {round(weight / UNIT)}"
            labels[label] = round(start, 3)
    features = dict(sorted(rows.items()))
    return Model(lessons.fingerprint, count, lessons.vocabulary, lessons.other_words, labels, features)


def _fit(
    examples: Sequence[tuple[str, Features]], uses: dict[str, int]
) -> Iterator[tuple[str, float, dict[str, float]]]:
    """Each label, with the score that it starts from and its weights. Scores are moved from ±1 to 0 and 1."""
    columns = DictVectorizer()
    table = columns.fit_transform([features for _, features in examples])
    table.indices = table.indices.astype("int32")  # LinearSVC takes no other kind
    table.indptr = table.indptr.astype("int32")
    fitted = LinearSVC(C=CLOSENESS, random_state=0).fit(table, [label for label, _ in examples])
    smallest = [max(UNIT / 2, SMALLEST_WEIGHT / uses[feature] ** POWER) for feature in columns.feature_names_]
    for label, start, row in zip(fitted.classes_, fitted.intercept_, fitted.coef_ / 2, strict=True):
        kept = (abs(row) >= smallest).nonzero()[0]
        yield str(label), float(start + 1) / 2, {columns.feature_names_[at]: float(row[at]) for at in kept}


if __name__ == "__main__":
    contents = json.dumps(asdict(train(read_lessons())), indent=0, separators=(",", ":"))
    FILE.write_text(f"{contents}\n", encoding="utf-8")
