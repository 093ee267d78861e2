"""`--same`: says that several names are one player."""

from collections.abc import Collection, Sequence

from tourney.errors import InputError, unknown


def pooled_names(same: Sequence[str], names: Collection[str]) -> dict[str, str]:
    """The name under which each of `names` is pooled. Each of `same` is `NAME=OTHER`, with any number of others."""
    pooled = {name: name for name in names}
    for claim in same:
        kept, *others = (pooled[name] for name in _split(claim, names))
        pooled = {name: kept if under in others else under for name, under in pooled.items()}
    return pooled


def _split(claim: str, names: Collection[str]) -> list[str]:
    found: list[str] = []
    parts = claim.split("=")
    while parts:
        # A name may itself hold an equals sign, so the longest that fits is taken.
        length = next((n for n in range(len(parts), 1, -1) if "=".join(parts[:n]).strip() in names), 1)
        found.append("=".join(parts[:length]).strip())
        del parts[:length]
    if len(set(found)) < 2 or "" in found:
        raise InputError(f"--same takes two different names as NAME=OTHER, not {claim!r}")
    for name in found:
        if name not in names:
            raise InputError(f"--same: {unknown('player', name, names)}")
    return found
