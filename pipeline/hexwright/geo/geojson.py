"""Reading GeoJSON files, as the many programs that write them have it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from pyproj import CRS, Transformer
from pyproj.exceptions import ProjError
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from hexwright.findings import FindingError, Source
from hexwright.findings.checks import malformed_file
from hexwright.findings.diagnostics import Diagnostics
from hexwright.formats.text import read_text
from hexwright.formats.words import UNPRINTABLE
from hexwright.geo.features import GeoFeature, unusable_feature
from hexwright.limits import FILE_BYTES

_NOT_BLANK = re.compile(r"\S")
# In characters. A longer property is no name, and a longer crs would swamp its message.
_LONGEST_PROPERTY, _LONGEST_CRS_SHOWN = 200, 80
# With leeway for rounding. Some data counts longitude from 0 to 360.
_MOST_LONGITUDE, _MOST_LATITUDE = 360.01, 90.01


def read_features(path: Path, diagnostics: Diagnostics) -> list[GeoFeature]:
    """The usable features of a file; the others are reported. Raises FindingError if it is unreadable."""
    file = Source(path.as_posix())
    text = read_text(path, file.file, diagnostics.findings, limit=FILE_BYTES)
    documents = list(_parse_documents(text, file))
    if not documents:
        raise FindingError(malformed_file("this file is empty", file))

    features, number = [], 0
    for document in documents:
        entries = _list_entries(document, file)
        transformer = _make_transformer(document, file)
        for entry in entries:
            number += 1
            at = file._replace(where=f"feature {number}")
            try:
                features.append(
                    GeoFeature(_read_geometry(entry, transformer, at), _read_properties(entry), at)
                )
            except FindingError as error:
                diagnostics.report(error.finding)
    return _keep_on_globe(features, diagnostics)


def _parse_documents(text: str, file: Source) -> Iterator[Any]:
    """Each JSON value in the text. Some programs write a feature on each line."""
    decoder, position = json.JSONDecoder(strict=False), 0
    while start := _NOT_BLANK.search(text, position):
        try:
            document, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            at = Source(file.file, error.lineno, f"column {error.colno}")
            raise FindingError(
                malformed_file("this is not valid JSON: {reason}", at, reason=error.msg)
            ) from None
        except (RecursionError, ValueError):
            raise FindingError(malformed_file("this JSON is too deep, or a number too long", file)) from None
        yield document


def _list_entries(document: Any, file: Source) -> list[Any]:
    """The values that should each be a feature or a bare geometry."""
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        if isinstance(features := document.get("features"), list):
            return features
        if document.keys() & {"geometry", "coordinates", "geometries"}:
            return [document]
        if document.get("type") == "Topology":
            raise FindingError(malformed_file("this is TopoJSON", file, hint="convert it to GeoJSON"))
    raise FindingError(malformed_file("this is not GeoJSON: it has no features and no geometry", file))


def _make_transformer(document: Any, file: Source) -> Transformer | None:
    """What turns the document's coordinates into degrees, or None if it names no projection of its own.

    The first version of GeoJSON allowed one, and GIS programs still write it.
    """
    try:
        name = str(document["crs"]["properties"]["name"])
    except (KeyError, TypeError):
        return None
    try:
        crs = CRS(name)
        if not crs.is_projected:
            return None
        return Transformer.from_crs(crs, crs.geodetic_crs, always_xy=True)
    except (ProjError, ValueError):
        shown = name[:_LONGEST_CRS_SHOWN]
        raise FindingError(
            malformed_file("its crs, '{crs}', is not one that PROJ knows", file, crs=shown)
        ) from None


def _read_geometry(entry: Any, transformer: Transformer | None, at: Source) -> BaseGeometry:
    """The entry's shape in longitude and latitude. Raises FindingError if it has none that can be used."""
    written = entry.get("geometry", entry) if isinstance(entry, dict) else None
    if not isinstance(written, dict) or not written.keys() & {"coordinates", "geometries"}:
        raise FindingError(unusable_feature("{feature} has no geometry", at, feature=at.where))
    try:
        with np.errstate(all="ignore"):
            geometry = shape(_drop_heights(written))
            if transformer:
                geometry = shapely.transform(
                    geometry, lambda points: np.column_stack(transformer.transform(*points.T))
                )
    except Exception:  # Shapely raises whatever the wrong value happens to cause.
        raise FindingError(
            unusable_feature("{feature} has a damaged geometry", at, feature=at.where)
        ) from None
    if geometry.is_empty or not np.isfinite(shapely.get_coordinates(geometry)).all():
        raise FindingError(unusable_feature("{feature} has missing coordinates", at, feature=at.where))
    return geometry


def _drop_heights(value: Any) -> Any:
    """The JSON with only x and y in each position. Some positions of a line may have more and others not."""
    if isinstance(value, dict):
        return {key: _drop_heights(member) for key, member in value.items()}
    if not isinstance(value, list) or not value:
        return value
    if isinstance(value[0], list | dict):
        return [_drop_heights(member) for member in value]
    return value[:2]


def _read_properties(entry: dict[str, Any]) -> dict[str, str]:
    """The entry's properties as text, under names in lower case, without those that are empty."""
    written = entry.get("properties")
    if not isinstance(written, dict):
        return {}
    texts = {key.lower(): _write_as_text(value) for key, value in written.items()}
    return {key: text for key, text in texts.items() if text}


def _write_as_text(value: Any) -> str:
    """A plain value as one short line, and any other as ""."""
    if value is None or isinstance(value, dict | list):
        return ""
    text = str(value)
    if isinstance(value, float):
        text = text.removesuffix(".0")
    words = UNPRINTABLE.sub(" ", text).split()
    return " ".join(words)[:_LONGEST_PROPERTY].strip()


def _keep_on_globe(features: list[GeoFeature], diagnostics: Diagnostics) -> list[GeoFeature]:
    """The features whose coordinates are degrees. The others are reported.

    Raises FindingError if those are the greater part, since the whole file is then at fault.
    """
    on_globe, outside = [], []
    for feature in features:
        west, south, east, north = feature.geometry.bounds
        if max(-west, east) <= _MOST_LONGITUDE and max(-south, north) <= _MOST_LATITUDE:
            on_globe.append(feature)
        else:
            outside.append(feature.at)

    if len(outside) > len(on_globe):
        hint = "save it in WGS 84 (EPSG:4326), with longitude first"
        raise FindingError(
            malformed_file("these coordinates are not longitudes and latitudes", outside[0], hint=hint)
        )
    for at in outside:
        diagnostics.report(unusable_feature("{feature} is not on the globe", at, feature=at.where))
    return on_globe
