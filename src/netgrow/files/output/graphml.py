"""GraphML, written a block at a time so that its edges keep their order and every digit."""

from typing import IO
from xml.sax.saxutils import quoteattr

import polars as pl

from netgrow.core.history import History
from netgrow.core.series import as_series, attribute_names
from netgrow.files import labels
from netgrow.files.output.sheets import parts

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def write(history: History, stream: IO[bytes]) -> None:
    """Write the vertices, with their times and attributes, and then the edges."""
    ids, times = _written(as_series(history.labels)), as_series(history.node_times)
    names = attribute_names(history.attributes)
    columns = {"time": times} | {names[k]: as_series(v) for k, v in history.attributes.items()}
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        _key("e", "edge", "time", times),
        *(_key(f"v{i}", "node", *column) for i, column in enumerate(columns.items())),
        f'{labels.OWN_GRAPH} edgedefault="{"" if history.directed else "un"}directed">\n',
    ]
    stream.write("\n".join(lines).encode())
    for vertices, *values in zip(*map(parts, (ids, *columns.values())), strict=True):
        data = [_data(f"v{i}", column) for i, column in enumerate(values)]
        _write_lines(stream, '<node id="', vertices, '">', *data, "</node>")
    for edges, moments in zip(parts(history.edges), parts(history.times), strict=True):
        sources, targets = map(ids.gather, edges.T)
        time = _data("e", as_series(moments))
        _write_lines(
            stream, '<edge source="', sources, '" target="', targets, '">', time, "</edge>"
        )
    stream.write(b"</graph>\n</graphml>\n")


def _key(key: str, owner: str, name: str, values: pl.Series) -> str:
    kind = (
        "long" if values.dtype.is_integer() else "double" if values.dtype.is_float() else "string"
    )
    title = quoteattr(labels.to_markup(pl.Series([name])).item())
    return f'<key id="{key}" for="{owner}" attr.name={title} attr.type="{kind}"/>'


def _written(values: pl.Series) -> pl.Series:
    if values.dtype == pl.String:
        return labels.to_markup(values).str.replace_many(_ENTITIES)
    return (
        values.dt.to_string("iso:strict") if values.dtype.is_temporal() else values.cast(pl.String)
    )


def _data(key: str, values: pl.Series) -> pl.Series:
    return (f'<data key="{key}">' + _written(values) + "</data>").fill_null("")


def _write_lines(stream: IO[bytes], *pieces: str | pl.Series) -> None:
    lines = pl.select(pl.concat_str(map(pl.lit, pieces)))
    stream.write(lines.write_csv(include_header=False, quote_style="never").encode())
