"""Plots, reports on and exports the output of a yoke run."""

from __future__ import annotations

import argparse
import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO

from . import Group, Output, OutputError, _csv, _xyz
from . import open as open_output
from ._group import kind_of
from ._names import FileNames

REFUSED = 2
FILE_ENDINGS = (".png", ".pdf", ".svg", ".jpg", ".csv", ".xyz")


@contextlib.contextmanager
def _writing(path: Path, binary: bool = False) -> Iterator[IO[Any]]:
    """The file appears, or is replaced, only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial_path = path.with_name(f".{os.getpid()}.part")
    text: Any = {} if binary else {"encoding": "utf-8", "errors": "replace", "newline": ""}
    try:
        with partial_path.open("wb" if binary else "w", **text) as stream:
            yield stream
        partial_path.replace(path)
    finally:
        partial_path.unlink(missing_ok=True)
    print(path)


def _chosen(output: Output, paths: Sequence[str]) -> list[Group]:
    try:
        return [output.group(path) for path in paths] or [output]
    except KeyError as error:
        raise OutputError(error.args[0]) from None


def _folder(options: argparse.Namespace, ending: str) -> Path:
    folder: Path = options.output or Path(f"{options.file.stem}-{ending}")
    if not folder.is_dir() and (folder.exists() or folder.suffix.lower() in FILE_ENDINGS):
        raise OutputError(f"{folder}: -o names a folder, and not a file; try -o .")
    return folder


def _plot(output: Output, options: argparse.Namespace) -> None:
    from . import plots  # Matplotlib takes a while to load

    folder, names, count = _folder(options, "plots"), FileNames(), 0
    for group in _chosen(output, options.groups):
        for name, figure in plots.figures(group):
            with _writing(folder / f"{names.claim(name)}.{options.format}", binary=True) as stream:
                plots.save(figure, stream, options.format, options.dpi)
            count += 1
    if not count:
        raise OutputError(f"{options.file}: found nothing to plot, such as an NXdata with rows")


def _report(output: Output, options: argparse.Namespace) -> None:
    from ._report import page

    path = options.output or Path(f"{options.file.stem}.html")
    if path.suffix.lower() not in (".html", ".htm"):
        raise OutputError(f"{path}: the page's name must end with .html")
    text = page(output, options.file.name)
    with _writing(path) as stream:
        stream.write(text)


def _exports(group: Group, elements: list[str]) -> Iterator[tuple[str, str, Callable[[Any], None]]]:
    """Each file's path in the output, its ending, and what writes it."""
    if kind_of(group) == "trajectory":
        yield group.path, "xyz", partial(_xyz.write_xyz, group, elements=elements)
        return
    for k, table in enumerate(_csv.tables(group.to_xarray())):
        dims = table.dims if k else ()
        yield "/".join([group.path, *map(str, dims)]), "csv", table.write


def _export(output: Output, options: argparse.Namespace) -> None:
    folder, names = _folder(options, "export"), FileNames()
    groups = {g.path: g for top in _chosen(output, options.groups) for g in top.walk()}
    files: dict[Path, Callable[[TextIO], None]] = {
        folder / f"{names.claim(name)}.{ending}": write
        for path, group in groups.items()
        if options.groups or path.split("/")[0] != "run"
        for name, ending, write in _exports(group, options.elements)
    }
    if not files:
        raise OutputError(f"{options.file}: found no arrays to export")
    if not options.force and (taken := next(filter(Path.exists, files), None)):
        raise OutputError(f"{taken} exists; add --force to replace it, or name a folder with -o")
    for target, write in files.items():
        stream: Any
        with _writing(target) as stream:
            write(stream)


def _elements(text: str) -> list[str]:
    if not re.fullmatch(r"\w+(, *\w+)*", text):
        raise argparse.ArgumentTypeError("give a symbol for each atom type, such as O,H")
    return text.replace(" ", "").split(",")


def _resolution(text: str) -> int:
    if not text.isdecimal() or not 20 <= int(text) <= 1200:
        raise argparse.ArgumentTypeError("give a whole number from 20 to 1200")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m yoke", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, run: Any, purpose: str, target: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(run=run)
        command.add_argument("file", type=Path, help="an output file")
        command.add_argument("-o", "--output", type=Path, metavar="PATH", help=target)
        return command

    plot = add("plot", _plot, "draw a picture of each result", "a folder; by default STEM-plots")
    plot.add_argument("--format", choices=("png", "pdf", "svg"), default="png")
    plot.add_argument(
        "--dpi", type=_resolution, default=150, help="pixels per inch; by default 150"
    )
    add("report", _report, "put all pictures into one HTML page", "by default STEM.html")
    export = add(
        "export", _export, "write CSV and extended XYZ", "a folder; by default STEM-export"
    )
    export.add_argument(
        "--elements", type=_elements, default=[], metavar="O,H", help="of the atom types, for XYZ"
    )
    export.add_argument("--force", action="store_true", help="replace files that exist")
    for command in plot, export:
        command.add_argument("groups", nargs="*", metavar="group", help="such as md/thermo")
    return parser


def _parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)  # it leaves groups that follow an option
    if rest and ("groups" not in options or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.groups = [*getattr(options, "groups", ()), *rest]
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(arguments)
    try:
        output = open_output(options.file)
        if output.status not in ("complete", None):
            notice = f"the run's status is '{output.status}'; only committed frames are used"
            print(f"yoke: {options.file}: {notice}", file=sys.stderr)
        options.run(output, options)
    except (OutputError, OSError) as error:
        print(f"yoke: {error}", file=sys.stderr)
        return REFUSED if isinstance(error, OutputError) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
