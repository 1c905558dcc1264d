"""Finds the scripts that a page needs at once, so that it can ask for all of them side by side."""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^(?:import|export)\b(?:[^";]*\bfrom)? "(\.[^"]+)";', re.MULTILINE)


def imported(entries: list[str], source_of: Callable[[str], str]) -> list[str]:
    """These modules' paths, and those of all that they lead to by static imports."""
    found = list(entries)
    for path in found:
        for relative in _IMPORT.findall(source_of(path)):
            if (other := posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))) not in found:
                found.append(other)
    return found
