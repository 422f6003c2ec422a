"""Reading a question as terms: typos mended, synonyms merged, endings and names dropped."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

LONGEST_TEXT = 400
LONGEST_SYNONYM = 4
UNKNOWN = "?"
# Letters that are side by side on a keyboard, or sound alike.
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


def split(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text[:LONGEST_TEXT]).casefold()
    return re.findall(r"[a-z0-9]+", re.sub("['’`\u0300-\u036f]", "", plain))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Rough, but alike for play, plays, played and playing."""
    word = re.sub(r"(?<=..[^s])s$", "", word)
    word = re.sub(r"(?<=...)(ing|(?<!e)ed|e)$", "", word)
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", word)


def _number(digits: str) -> str:
    """A large number is a score, and a longer row of digits is cards, as in 3456."""
    if len(digits) > 3:
        return "5 6 7"
    return digits if int(digits) <= 16 else "fifty"


def _shortened(word: str) -> list[str]:
    return [word[:place] + word[place + 1 :] for place in range(len(word))]


def _is_likely(typed: str, meant: str) -> bool:
    """Short words get less benefit of the doubt, since most names are one letter from some word."""
    if len(typed) != len(meant):
        doubled = set(typed) == set(meant)
        return doubled or (typed[0] == meant[0] and len(meant) > 3)
    wrong = [one + other for one, other in zip(typed, meant, strict=True) if one != other]
    if len(wrong) == 1:
        return len(typed) > 5 or (len(typed) > 3 and (wrong[0] in ALIKE or wrong[0][::-1] in ALIKE))
    return len(wrong) == 2 and wrong[0] == wrong[1][::-1]


def is_slip(typed: str, meant: str) -> bool:
    """Is one letter wrong, missing, extra or out of place?"""
    near = not {typed, *_shortened(typed)}.isdisjoint([meant, *_shortened(meant)])
    return near and len(typed) > 2 and not typed.isdigit() and _is_likely(typed, meant)


class Reader:
    """Knows the words of the phrasings and the glossary. No typo is mended into a word of `others`."""

    def __init__(self, glossary: Mapping[str, list[str]], phrasings: list[str], others: list[str]) -> None:
        self.exact = {synonym: term.split() for term in glossary for synonym in glossary[term]}
        self.exact |= {term: term.split() for term in glossary}
        # Any ending will do, unless the ending is the point: "phased" is not "phases".
        self.synonyms = {
            tuple(map(stem, synonym.split())): term
            for synonym, term in self.exact.items()
            if " " in synonym or synonym in glossary or not synonym.endswith(("s", "ed", "ing"))
        }
        self.people = set(glossary["name"])
        self.counts = Counter(word for text in [*phrasings, *self.exact] for word in split(text))
        self.stems = set(map(stem, self.counts))
        self.spelt_right = {word for text in others for word in split(text)}
        self.near: dict[str, list[str]] = {}
        for word in self.counts:
            if word not in self.people:
                for key in [word, *_shortened(word)]:
                    self.near.setdefault(key, []).append(word)

    def words(self, text: str, names: Iterable[str] = ()) -> list[str]:
        """The words of the text, spelt right, with "he" for every name."""
        named = {part for name in names for part in split(name)}.union(USUALLY_NAMES)
        # The "s" goes from a player's name, so that "Ace's run" is not about aces.
        text = POSSESSIVE.sub(lambda it: it[1] if it[1].lower() in named else it[0], text[:LONGEST_TEXT])
        words = split(text)
        capitals = set() if text.istitle() else set(re.findall(r"(?<= )[A-Z][a-z]+", text))
        read = []
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            if self._is_named(word, named) and not self._is_ordinary(before, word, after):
                read.append("he")
            elif word.isdigit():
                read += _number(word).split()
            elif stem(word) in self.stems:
                read.append(word)
            elif word.title() not in capitals and (mended := self.mended(word)):
                read.append(mended)
            elif BEFORE_A_THING.fullmatch(before):
                read.append(UNKNOWN)
            else:
                read.append(word if word in self.spelt_right else "he")
        return read

    def terms(self, words: list[str]) -> list[str]:
        """Each word or phrase as its key in the glossary, or else its stem."""
        words = PARTED_VERB.sub(r"\1 \3\2", " ".join(words)).split()
        stems = tuple(map(stem, words))
        terms: list[str] = []
        place = 0
        while place < len(words):
            for end in range(min(place + LONGEST_SYNONYM, len(words)), place, -1):
                found = self.exact.get(" ".join(words[place:end])) or self.synonyms.get(stems[place:end])
                if found:
                    break
            terms += found or [stems[place]]
            place = end
        return [term for term in terms if term != "filler"]

    def _is_named(self, word: str, named: set[str]) -> bool:
        if word.isdigit() or len(word) < 2:
            return False
        return word in named or (word.removesuffix("s") in named and word not in self.exact)

    def _is_ordinary(self, before: str, word: str, after: str) -> bool:
        beside = BEFORE_A_WORD.fullmatch(before) or AFTER_A_WORD.fullmatch(after)
        return bool(beside) and stem(word) in self.stems and word not in self.people

    def mended(self, word: str) -> str:
        """The commonest word that is one slip away, if any."""
        if len(word) < 3 or word in self.spelt_right:
            return ""
        near = [other for key in [word, *_shortened(word)] for other in self.near.get(key, [])]
        slips = [other for other in near if _is_likely(word, other)]
        return max(slips, key=lambda other: self.counts[other], default="")
