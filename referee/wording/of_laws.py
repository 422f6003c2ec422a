"""The laws in words: where a ruling comes from."""

from collections.abc import Iterable

from referee.base.english import listing
from referee.laws.book import Clause, Source
from referee.rules.rule_set import Rules


def sources(clauses: Iterable[Clause], rules: Rules) -> str:
    """Name each source once, with its clauses: "The book: law 3.4. The app’s ruling: part of 3.4."."""
    whole: dict[Source, list[str]] = {source: [] for source in Source}
    in_part: dict[Source, list[str]] = {source: [] for source in Source}
    for clause in clauses:
        main, *additions = clause.passages(rules)
        whole[main.source].append(clause.number)
        for passage in additions:
            in_part[passage.source].append(clause.number)

    sentences = []
    for source in Source:
        cited = []
        if whole[source]:
            noun = "law" if len(whole[source]) == 1 else "laws"
            cited.append(f"{noun} {listing(whole[source])}")
        if in_part[source]:
            cited.append(f"part of {listing(in_part[source])}")
        if cited:
            sentences.append(f"{source}: {', and '.join(cited)}.")
    return " ".join(sentences)
