"""Reading a question as terms, with the vocabulary of the data files beside this one.

There are two steps. `Reader.words` mends typos and replaces names. `Reader.terms` then turns each word or
phrase into a term, which is its key in the glossary if it has one, and otherwise its stem.
"""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

LONGEST_TEXT = 400  # characters
LONGEST_SYNONYM = 4  # words
SOMEONE = "he"  # stands for any name
SOMETHING = "?"  # stands for any other strange word
# Letters that are side by side on a keyboard, or sound alike, are side by side here.
ALIKE = "qwertyuiop asdfghjkl zxcvbnm aeiaoeuau cscksz"

# A strange word after one of these is a thing. Anywhere else it may be a name.
BEFORE_A_THING = re.compile(r"an?|the|many|much|some|in|best|good|new")
# Beside these, a name such as Jack, Ace or May is an ordinary word.
RANK = r"\d+|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|ace|joker"
BEFORE_A_WORD = re.compile(rf"he|she|i|we|an?|the|my|many|one|red|black|{RANK}")
AFTER_A_WORD = re.compile(rf"i|eyes?|we|you|of|high|low|worth|wild|be|{RANK}")
USUALLY_NAMES = ("jack", "may")
POSSESSIVE = re.compile(r"\b(\w+)['’]s\b")
# "Put her phase down" is read as "put down her phase".
PARTED_VERB = re.compile(
    r"\b(put|puts|lay|lays|laid|pick|picked|throw|threw|take|took)((?: (?!and|but|to |up|down)\w+){1,3}?)"
    r" (down|up|away|back|off)\b(?! the (?:top|table|pile|deck))"
)


@cache
def load_glossary() -> dict[str, list[str]]:
    """The synonyms of each term."""
    return tomllib.loads((Path(__file__).parent / "glossary.toml").read_text(encoding="utf-8"))


def split(text: str) -> list[str]:
    """The words of a text in lower case, without accents or apostrophes. Other scripts are left out."""
    plain = unicodedata.normalize("NFKD", text[:LONGEST_TEXT]).casefold()
    plain = re.sub("['’`\u0300-\u036f]", "", plain)
    return re.findall(r"[a-z0-9]+", plain)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """A word without its ending. It is rough, but alike for play, plays, played and playing."""
    word = re.sub(r"(?<=..[^s])s$", "", word)
    word = re.sub(r"(?<=...)(ing|(?<!e)ed|e)$", "", word)
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", word)  # the doubled letter of "dropped"


def is_typo(typed: str, meant: str) -> bool:
    """Could `typed` be `meant` with one letter wrong, missing, extra or out of place?"""
    if len(typed) < 3 or abs(len(typed) - len(meant)) > 1 or typed.isdigit():
        return False
    if typed[0] != meant[0] and typed[-1] != meant[-1]:  # a quick way to rule out most words
        return False
    are_near = not set(_typo_keys(typed)).isdisjoint(_typo_keys(meant))
    return are_near and _is_likely_typo(typed, meant)


def _typo_keys(word: str) -> list[str]:
    """The word, and the word without each of its letters. Two words that are a typo apart share a key."""
    return [word] + [word[:place] + word[place + 1 :] for place in range(len(word))]


def _is_likely_typo(typed: str, meant: str) -> bool:
    """For two words that share a typo key: is this a mistake that people make?

    Short words get less benefit of the doubt, since most names are one letter from some word.
    """
    if len(typed) != len(meant):
        has_same_letters = set(typed) == set(meant)  # as when one is doubled, or is not
        return has_same_letters or (typed[0] == meant[0] and len(meant) > 3)

    wrong = [(one, other) for one, other in zip(typed, meant, strict=True) if one != other]
    if len(wrong) == 1:
        one, other = wrong[0]
        are_alike = one + other in ALIKE or other + one in ALIKE
        return len(typed) > 5 or (len(typed) > 3 and are_alike)
    return len(wrong) == 2 and wrong[0] == wrong[1][::-1]  # two letters have changed places


def _number_words(digits: str) -> list[str]:
    """Words that stand for a number. A large one is a score, and a long one is cards, as in 3456."""
    if len(digits) > 3:
        return ["5", "6", "7"]
    if int(digits) > 16:
        return ["fifty"]
    return [digits]


class Reader:
    """Reads texts with a glossary and a vocabulary, which says how often each of the game's words is used.

    The `other_words` count as spelt right, but no typo is ever mended into one.
    """

    def __init__(
        self, glossary: Mapping[str, list[str]], vocabulary: Mapping[str, int], other_words: Iterable[str]
    ) -> None:
        # A key of the glossary may be several terms, and it is also a synonym of itself.
        self._terms_by_synonym = {synonym: key.split() for key in glossary for synonym in glossary[key]}
        self._terms_by_synonym |= {key: key.split() for key in glossary}

        # Any ending will do, unless the ending is the point: "phased" is not "phases".
        self._terms_by_stems = {}
        for synonym, terms in self._terms_by_synonym.items():
            if " " in synonym or synonym in glossary or not synonym.endswith(("s", "ed", "ing")):
                self._terms_by_stems[tuple(map(stem, synonym.split()))] = terms

        self._people = set(glossary["name"])
        self._uses = count_words(self._terms_by_synonym) + Counter(vocabulary)
        self._stems = {stem(word) for word in self._uses}
        self._spelt_right = set(other_words)

    def is_known(self, word: str) -> bool:
        """Is this word in the vocabulary, with any ending?"""
        return stem(word) in self._stems

    def is_a_person(self, word: str) -> bool:
        return word in self._people

    def mend(self, word: str) -> str | None:
        """The commonest known word that this could be a typo for, if there is one."""
        if len(word) < 3 or word in self._spelt_right:
            return None
        candidates = [meant for meant in self._uses if is_typo(word, meant) and meant not in self._people]
        return max(candidates, key=lambda meant: self._uses[meant], default=None)

    def words(self, text: str, names: Sequence[str] = ()) -> list[str]:
        """The words of a text, spelt right, with "he" for every name. `names` are the players'."""
        name_words = {*USUALLY_NAMES, *count_words(names)}
        within_a_name = {pair for name in names for pair in pairwise(split(name))}
        text = _without_possessives(text[:LONGEST_TEXT], name_words)
        typed = split(text)
        # A capital in mid-sentence marks a name, unless every word has one.
        capitalised = set() if text.istitle() else set(re.findall(r"(?<= )[A-Z][a-z]+", text))

        words = []
        for before, word, after in zip(["", *typed], typed, [*typed[1:], ""], strict=False):
            if self._is_name(word, name_words) and not self._is_used_as_a_word(before, word, after):
                if (before, word) not in within_a_name:  # Mary Ann is one person
                    words.append(SOMEONE)
            elif word.isdigit():
                words += _number_words(word)
            elif self.is_known(word):
                words.append(word)
            else:
                words.append(self._read_strange_word(before, word, word.title() in capitalised))
        return words

    def _is_name(self, word: str, name_words: set[str]) -> bool:
        if word.isdigit() or len(word) < 2:
            return False
        if word in name_words:
            return True
        # "Bobs" is Bob's, but "jacks" are cards.
        return word.removesuffix("s") in name_words and word not in self._terms_by_synonym

    def _is_used_as_a_word(self, before: str, name: str, after: str) -> bool:
        """Is this name an ordinary word here, as in "a jack" or "ace high"?"""
        has_telling_neighbour = bool(BEFORE_A_WORD.fullmatch(before) or AFTER_A_WORD.fullmatch(after))
        return has_telling_neighbour and self.is_known(name) and name not in self._people

    def _read_strange_word(self, before: str, word: str, is_capitalised: bool) -> str:
        """Take a word that is not in the vocabulary as a typo, a thing, or else somebody's name."""
        mended = None if is_capitalised else self.mend(word)
        if mended:
            return mended
        if BEFORE_A_THING.fullmatch(before):
            return SOMETHING
        if word in self._spelt_right:
            return word
        return SOMEONE

    def terms(self, words: list[str]) -> list[str]:
        """Each word or phrase as its key in the glossary, or else as its stem. Filler is left out."""
        words = PARTED_VERB.sub(r"\1 \3\2", " ".join(words)).split()
        stems = tuple(map(stem, words))
        terms: list[str] = []
        start = 0
        while start < len(words):
            found, start = self._longest_phrase(words, stems, start)
            terms += found
        return [term for term in terms if term != "filler"]

    def _longest_phrase(self, words: list[str], stems: tuple[str, ...], start: int) -> tuple[list[str], int]:
        """The terms for the longest synonym at `start`, or else for that one word, and where it ends."""
        for end in range(min(start + LONGEST_SYNONYM, len(words)), start, -1):
            phrase = " ".join(words[start:end])
            terms = self._terms_by_synonym.get(phrase) or self._terms_by_stems.get(stems[start:end])
            if terms:
                return terms, end
        return [stems[start]], start + 1


def count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in split(text))


def _without_possessives(text: str, name_words: set[str]) -> str:
    """Take the "'s" from players' names, so that "Ace's run" is not about aces."""

    def bare_if_name(possessive: re.Match[str]) -> str:
        owner = possessive[1]
        return owner if owner.lower() in name_words else possessive[0]

    return POSSESSIVE.sub(bare_if_name, text)
