"""Takes people's names out of tables and free text."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import pairwise

from judging.names import plain_name

SOMEONE = "someone"
# Thai, Hangul, kana and Han put no space between a name and the next word.
_LETTER = r"[^\W_\u0e00-\u0e7f\u1100-\u11ff\u3040-\u9fff]"
_WITHOUT_STROKES = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_UMLAUTS_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "å": "aa"})
_UNSPACED_NAME = re.compile(r"[\u3400-\u9fff\uac00-\ud7a3]{3,4}")


def pseudonyms(people: Iterable[str], taken: Collection[str]) -> dict[str, str]:
    """One for each person, by every spelling of their name. None is among the names `taken`."""
    names = list(people)
    unused = (new for number in range(len(names) + len(taken)) if (new := f"person-{number + 1}") not in taken)
    chosen = dict(zip(dict.fromkeys(map(plain_name, names)), unused, strict=False))
    return {name: chosen[plain_name(name)] for name in names}


class NameRemover:
    """Replaces a name and each word of it, in any letter case and with or without accents. It cannot know nicknames.

    A word that several names share becomes "someone". The `others` keep their names, unless one is such a word.
    """

    def __init__(self, replacements: Mapping[str, str], others: Iterable[str] = ()) -> None:
        self._new: dict[tuple[str, ...], str | None] = {}
        for name, new in replacements.items():
            for words in _ways_to_write(name):
                self._new[words] = new if self._new.get(words, new) == new else SOMEONE
        self._new = dict.fromkeys(map(words_of, others)) | self._new
        self._new |= {words_of(name): new for name, new in replacements.items()}
        self._phrases = sorted(filter(None, self._new), key=lambda words: -len("".join(words)))
        self._pattern = re.compile("|".join(f"({_pattern(words)})" for words in self._phrases) or "(?!)")

    def __call__(self, text: str) -> str:
        folded = [_fold(character) for character in text]
        # A match ends where the next letter starts, so that it takes a trailing accent along.
        places = [place for place, piece in enumerate(folded) for _ in piece] + [len(text)]
        pieces, done = [], 0
        for found in self._pattern.finditer("".join(folded)):
            if new := self._new[self._phrases[(found.lastindex or 1) - 1]]:
                pieces += [text[done : places[found.start()]], new]
                done = places[found.end()]
        return "".join(pieces) + text[done:]


def words_of(name: str) -> tuple[str, ...]:
    """AnnaSchmidt42 has three."""
    spaced = ""
    for before, character in pairwise(f" {unicodedata.normalize('NFKC', name)}"):
        starts_a_word = (before.islower() and character.isupper()) or before.isdigit() != character.isdigit()
        spaced += " " if unicodedata.category(character)[0] in "PSZ" else " " * starts_a_word + character
    return tuple("".join(map(_fold, spaced if spaced.strip() else name)).split())


def _ways_to_write(name: str) -> set[tuple[str, ...]]:
    name = unicodedata.normalize("NFKC", name)
    wholes = {words_of(name), words_of(name.translate(_UMLAUTS_SPELLED_OUT))}
    words = {(word,) for whole in wholes for word in whole if len(word) > 1 and not word.isdigit()}
    halves = (
        {words_of(name[-2:]), words_of(name[:-2] if name[3:] else name)} if _UNSPACED_NAME.fullmatch(name) else set()
    )
    return wholes | words | halves


@cache
def _fold(character: str) -> str:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold()).translate(
        _WITHOUT_STROKES
    )
    return "".join(c for c in letters if not unicodedata.combining(c) and unicodedata.category(c) != "Cf")


def _pattern(words: tuple[str, ...]) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, words[0][0]) else ""
    genitive = "s?" * (len(words[-1]) > 3)
    after = f"(?={genitive}(?!{_LETTER}))" if re.match(_LETTER, words[-1][-1]) else ""
    return before + r"[\W_]{0,3}".join(map(re.escape, words)) + after
