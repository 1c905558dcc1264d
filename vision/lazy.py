"""An attribute that is worked out when first asked for."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):  # noqa: N801 - a decorator
    """On Python 3.11, `functools.cached_property` has one lock for all instances, so visitors would queue for it."""

    def __init__(self, method: Callable[[Any], Value]) -> None:
        self._method = method

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value = vars(instance)[self._method.__name__] = self._method(instance)
        return value
