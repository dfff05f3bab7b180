"""Makes unique ids and codes for territories, even where names repeat."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

LONGEST_ID = 40
LONGEST_CODE = 4
_CODE_WORD = re.compile(r"[A-ZΑ-ΩА-Я]+|[0-9]+")
"""Only letters that the board's font has."""


def slug(name: str) -> str:
    """Lower-case words with hyphens. Latin letters lose their accents; other scripts are kept."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", _unaccented(name.casefold())))
    return "-".join(words)[:LONGEST_ID].strip("-")


def unique_ids(names: Sequence[str], otherwise: str) -> list[str]:
    """Makes an id from each name. All repeats are numbered, so the bare name matches none."""
    slugs = [slug(name) or otherwise for name in names]
    counts, taken = Counter(slugs), set(slugs)
    ids = []
    for each in slugs:
        if counts[each] > 1:
            each = next(free for n in count(1) if (free := f"{each}-{n}") not in taken)
            taken.add(each)
        ids.append(each)
    return ids


def unique_codes(territories: Sequence[tuple[str, str]]) -> list[str]:
    """Takes (name, given code) pairs and fills in codes that match no other name, id or code."""
    names = [_comparable(name) for name, _ in territories]
    counts = Counter(names)
    codes = [code for _, code in territories]
    ids = unique_ids([name for name, _ in territories], "territory")
    taken = {*names, *map(_comparable, (*codes, *ids))}
    given = set(map(_comparable, codes))
    for at, (name, _) in enumerate(territories):
        own = "".join(_words(name))
        is_short = len(own) <= (LONGEST_CODE - 1 if own.isalpha() else LONGEST_CODE)
        if own and is_short and counts[names[at]] == 1 and _comparable(own) == names[at]:
            codes[at] = codes[at] or ("" if names[at] in given else own)
    for at, (name, _) in enumerate(territories):
        if not codes[at]:
            for code in _codes_for(name):
                # Typed without punctuation, “1 (1A)” is the same as “11A”.
                spellings = {_comparable(code), names[at] + _comparable(code)}
                if taken.isdisjoint(spellings):
                    codes[at] = code
                    taken |= spellings
                    break
    return codes


def _codes_for(name: str) -> Iterator[str]:
    """Yields endless candidate codes, the most recognisable first."""
    words = _words(name)
    lettered = [word for word in words if word.isalpha()]
    letters = "".join(lettered)
    first = letters[:1] or "T"
    if number := next((word for word in reversed(words) if word.isdigit()), ""):
        number = number[-(LONGEST_CODE - 1) :]
        if letters:
            yield first + number
            yield ("".join(word[0] for word in lettered)[:2] + number)[-LONGEST_CODE:]
            yield (letters[:2] + number)[-LONGEST_CODE:]
        yield from (number + suffix for suffix in "ABCDEFGH")
    if len(lettered) > 1:
        yield from (first + word[0] for word in lettered[1:])
    yield from (first + letter for letter in letters[1:])
    yield from (letters[:2] + letter for letter in letters[2:])
    yield from (f"{first}{n}" for n in count(1))


def _words(name: str) -> list[str]:
    return _CODE_WORD.findall(re.sub("['’]", "", _unaccented(name).upper()))


def _comparable(name: str) -> str:
    return slug(name).replace("-", "")


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(each for each in letters if not unicodedata.combining(each))
