"""One HTML page that needs no other file and runs no script."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib import resources

import numpy as np
from matplotlib.figure import Figure

from . import plots
from ._group import Group, Output, kind_of
from ._names import unit_symbol, with_error
from ._summary import goodness, parameter_rows

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
NOTES = ("command", "directory", "started", "status", "ranks", "device", "versions/yoke")
SERIES_COLUMNS = ("temperature", "field", "energy", "minimum", "ndf")
PIXELS_PER_INCH = 84


def _table(rows: Iterable[Sequence[object]], titles: Sequence[str] = ()) -> str:
    head = "".join(f"<th>{escape(title)}</th>" for title in titles)
    lines = [f"<thead><tr>{head}</tr></thead>"] if titles else []
    for name, *values in rows:
        cells = "".join(f"<td>{escape(str(value))}</td>" for value in values)
        lines.append(f"<tr><th>{escape(str(name))}</th>{cells}</tr>")
    return "\n".join(["<table>", *lines, "</table>"])


def _image(name: str, figure: Figure) -> str:
    picture = io.BytesIO()
    plots.save(figure, picture)
    source = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"
    width = round(figure.get_figwidth() * PIXELS_PER_INCH)
    return f'<img alt="{escape(name)}" width="{width}" src="{source}">'


def _fit_table(fit: Group) -> Iterator[str]:
    rows: list[Sequence[object]] = list(parameter_rows(fit))
    titles = ["parameter", "value", "state"]
    if "lower" in fit:
        ends = zip(fit.array("lower").values, fit.array("upper").values)
        spans = [" ".join(f"{end:+.3g}" for end in both if np.isfinite(end)) for both in ends]
        rows, titles = [(*row, span) for row, span in zip(rows, spans)], [*titles, "profile"]
    yield f"<p>{escape('; '.join(goodness(fit)))}</p>"
    yield _table(rows, titles)
    if "sets" in fit and (count := len(fit.group("sets"))) > plots.MOST_SETS:
        yield f"<p>The first {plots.MOST_SETS} of {count} sets are drawn.</p>"


def _series_table(series: Group) -> Iterator[str]:
    data = series.to_xarray()
    known = [name for name in SERIES_COLUMNS if name in data and np.isfinite(data[name]).any()]
    names = [str(name).removeprefix("value/") for name in data if str(name).startswith("value/")]
    columns = [data["input"].values.tolist()] if "input" in data else []
    titles = ["input"] * len(columns)
    for name in known:
        unit = unit_symbol(data[name].attrs.get("units"))
        titles.append(f"{name} ({unit})" if unit else name)
        columns.append([f"{value:g}" for value in data[name].values])
    for name in names:
        pairs = zip(data[f"value/{name}"].values, data[f"error/{name}"].values)
        columns.append([with_error(*pair) for pair in pairs])
    yield f'<div class="wide">{_table(zip(*columns), titles + names)}</div>'
    if "failed" in data:
        yield f'<p class="warning">Failed: {escape(", ".join(data["failed"].values.flat))}</p>'


def _stage(stage: Group) -> Iterator[str]:
    if "title" in stage.attrs:
        yield f"<p>{escape(str(stage.attrs['title']))}</p>"
    if kind_of(stage) == "fit":
        yield from _fit_table(stage)
    if kind_of(stage) == "musr series":
        yield from _series_table(stage)
    for name, figure in plots.figures(stage):
        yield _image(name, figure)


def _run(output: Output) -> Iterator[str]:
    if output.status not in ("complete", None):
        error = f"\n{output.array('run/error').item()}" if "run/error" in output else ""
        text = f"The run's status is “{output.status}”. Only committed frames are shown.{error}"
        yield f'<p class="warning">{escape(text)}</p>'
    notes = [name for name in NOTES if f"run/{name}" in output]
    yield _table((name.split("/")[-1], output.array(f"run/{name}").item()) for name in notes)


def _inputs(output: Output) -> Iterator[str]:
    for group in output.group("run/inputs").walk() if "run/inputs" in output else ():
        for name, text in group.to_xarray().items():
            title = escape(f"{group.path}/{name}".removeprefix("run/inputs/"))
            content = escape(str(text.values))
            yield f"<details><summary>{title}</summary><pre>{content}</pre></details>"


def page(output: Output, title: str) -> str:
    stages = [g for name in output if isinstance(g := output[name], Group) and g.path == name]
    stages.sort(key=lambda stage: stage.path == "timing")
    sections = [(stage.path, list(_stage(stage))) for stage in stages]
    sections = [section for section in [*sections, ("inputs", list(_inputs(output)))] if section[1]]
    links = (f'<a href="#s{k}">{escape(name)}</a>' for k, (name, _) in enumerate(sections))
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>",
        f"<style>\n{(resources.files('yoke') / 'report.css').read_text()}</style>",
        f"<h1>{escape(title)}</h1>\n<nav>{' '.join(links)}</nav>",
        *_run(output),
    ]
    for k, (name, parts) in enumerate(sections):
        lines += [f'<h2 id="s{k}">{escape(name)}</h2>', *parts]
    return "\n".join([*lines, "</html>\n"])
