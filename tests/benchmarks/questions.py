"""The referee's answers, on questions that were written apart from its phrasings."""

from statistics import median
from time import perf_counter

from tests.helpers import cases
from tests.questions.settling import by_answer, by_topic, matches_for


def main():
    times = []
    for case in cases("held-out-answers"):
        start = perf_counter()
        matches_for(case)
        times.append(perf_counter() - start)
    print(f"The first question: {times[0] * 1e3:.0f} ms. Later ones: median {median(times[1:]) * 1e3:.1f} ms")

    for name, measure in (("held-out-answers", by_answer), ("held-out-questions", by_topic)):
        for label, results in measure(name).items():
            print(f"{name}, {label}: {sum(results)} of {len(results)} ({sum(results) / len(results):.0%})")
