"""Names and numbers as people read them, and paths as file names."""

from __future__ import annotations

import math
import re

_SYMBOLS = {"Angstrom": "Å", "sigma": "σ", "epsilon": "ε", "tau": "τ", "mass": "m", "us": "µs"}
_SYMBOLS["degree"] = "°"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def unit_symbol(unit: object) -> str:
    """`epsilon sigma-3` gives `ε σ⁻³`, and `1` nothing."""
    text = "" if unit in (None, "1") else str(unit)
    text = text.replace(" kB-1", "/kB")
    text = re.sub(r"(?<=[A-Za-z)])\^?(-?\d)(?!\w)", lambda m: m[1].translate(_RAISED), text)
    return re.sub(r"[A-Za-z]+", lambda m: _SYMBOLS.get(m[0], m[0]), text)


def with_error(value: float, error: float) -> str:
    """Rounded to two digits of the error."""
    if not (math.isfinite(value) and 0 < error < math.inf):
        return f"{value:.6g}"
    last = math.floor(math.log10(error)) - 1
    first = math.floor(math.log10(max(abs(value), error)))
    power = 0 if -4 <= first <= 5 else first
    digits = min(max(power - last, 0), 15)
    both = f"{value / 10.0**power:.{digits}f} ± {error / 10.0**power:.{digits}f}"
    return f"({both}) × 10{str(power).translate(_RAISED)}" if power else both


class FileNames:
    """Gives each path a name that is safe in any folder, and that no other path has."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, path: str) -> str:
        stem = re.sub(r"[^\w.+-]", "_", path.replace("/", ".")).lstrip(".-")[:60] or "root"
        name, count = stem, 1
        while name.lower() in self._taken:
            count += 1
            name = f"{stem}-{count}"
        self._taken.add(name.lower())
        return name
