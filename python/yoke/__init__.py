"""Reads the output of yoke as labelled arrays. `python -m yoke` plots and exports it."""

from ._file import OutputError
from ._group import Group, Output, open

__all__ = ["Group", "Output", "OutputError", "open"]
