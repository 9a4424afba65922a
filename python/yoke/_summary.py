"""A fit's result in words, for figures and for the report."""

from __future__ import annotations

from ._group import Group
from ._names import with_error


def goodness(fit: Group) -> list[str]:
    minimum = fit.array("minimum")
    objective = str(minimum.attrs.get("long_name", "minimum")).replace("chi-square", "χ²")
    outcome = str(fit.array("outcome").item())
    ratio = f"{objective} / ndf = {minimum.item():.5g} / {fit.array('ndf').item()}"
    return [ratio] if outcome == "converged" else [outcome, ratio]


def parameter_rows(fit: Group) -> list[tuple[str, str, str]]:
    """Each parameter's name, its value with the parabolic error, and its state."""
    values = fit.array("value")
    columns = values["parameter"], values, fit.array("error"), fit.array("state")
    rows = zip(*(column.values for column in columns))
    return [(name, with_error(value, error), state) for name, value, error, state in rows]
