"""Caches of what users send. They are bounded by bytes, since one item may weigh as much as thousands of others."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_ITEM = 500  # bytes, for the smallest


def bounded(megabytes: int, per_character: int = 8, size: Callable[[Any], int] | None = None) -> Callable[[F], F]:
    """Like `lru_cache`, for a function with no keyword arguments. When full it starts again, so a hit costs no more.

    An item weighs `per_character` bytes for each character of its arguments, and the `size` of its value.
    """

    def decorate(function: F) -> F:
        held = 0

        @lru_cache(maxsize=None)  # noqa: UP033 - it is bounded below
        @wraps(function)
        def cached(*arguments: object) -> object:
            nonlocal held
            value = function(*arguments)
            weight = _ITEM + per_character * characters(arguments) + (size(value) if size else 0)
            held += weight
            if held > megabytes * 1_000_000:
                cached.cache_clear()
                held = weight
            return value

        return cast(F, cached)

    return decorate


def characters(values: tuple[object, ...]) -> int:
    """Of the texts in nested tuples. Anything else counts for one."""
    count, left = 0, list(values)
    while left:
        value = left.pop()
        count += len(value) if isinstance(value, str) else 1
        if isinstance(value, tuple):
            left += value
    return count
