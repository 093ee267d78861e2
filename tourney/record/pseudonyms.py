"""Takes people's names out of tables and free text."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from judging.names import plain_name

SOMEONE = "someone"
# Thai, Hangul, kana and Han put no space between a name and the next word.
_LETTER = r"[^\W_\u0e00-\u0e7f\u1100-\u11ff\u3040-\u9fff]"
_BETWEEN_WORDS = re.compile(r"[\s_.,;:/'’\"()\[\]<>@+=|-]+")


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
            for words in {words_of(name), *((word,) for word in words_of(name) if len(word) > 1)}:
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
    folded = "".join(map(_fold, name))
    return tuple(filter(None, _BETWEEN_WORDS.split(folded))) or tuple(folded.split())


@cache
def _fold(character: str) -> str:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and unicodedata.category(c) != "Cf")


def _pattern(words: tuple[str, ...]) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, words[0][0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, words[-1][-1]) else ""
    return before + f"(?:{_BETWEEN_WORDS.pattern})?".join(map(re.escape, words)) + after
