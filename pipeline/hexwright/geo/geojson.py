"""GeoJSON files as shapes in longitude and latitude, with their properties."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely
from pyproj import CRS, Transformer
from pyproj.exceptions import ProjError
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from hexwright.findings import Finding, FindingError, Source
from hexwright.findings.checks import Input, check, malformed_file
from hexwright.formats.text import read_text
from hexwright.limits import FILE_BYTES


@check("unusable-feature", "warning", Input.SCAN)
def unusable_feature() -> None:
    """A GeoJSON feature is left off the map.

    Its geometry is missing, damaged or of the wrong kind for its layer, or it lacks the property that names
    it. Mend it in a GIS program, leave it out with `--where`, or choose a property with `--name-from`.
    """


@check("repaired-polygon", "note", Input.SCAN)
def repaired_polygon() -> None:
    """A GeoJSON polygon is not valid, and was repaired.

    Its outline crosses itself, or its parts overlap. All that it encloses is used, which is nearly always
    what was meant.
    """


_KINDS = ("points", "lines", "polygons")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Feature(NamedTuple):
    geometry: BaseGeometry
    properties: Mapping[str, str]  # under names in lower case, and never empty
    at: Source

    def first(self, *names: str) -> str | None:
        return next((self.properties[name] for name in names if name in self.properties), None)

    def number(self, *names: str) -> float | None:
        try:
            return float(self.first(*names) or "")
        except ValueError:
            return None


def read_features(path: Path, findings: list[Finding]) -> list[Feature]:
    name = path.as_posix()
    documents = list(_documents(read_text(path, name, findings, limit=FILE_BYTES), name))
    if not documents:
        raise FindingError(malformed_file("this file is empty", Source(name)))
    features, number = [], 0
    for document in documents:
        entries, transformer = _entries(document, Source(name)), _transformer(document, Source(name))
        for entry in entries:
            number += 1
            at = Source(name, where=f"feature {number}")
            try:
                features.append(_feature(entry, transformer, at))
            except ValueError as error:
                findings.append(unusable_feature(f"feature {number} {error}", at))
    outside = [feature for feature in features if not _on_globe(feature.geometry)]
    if len(outside) * 2 > len(features):
        hint = "save it in WGS 84 (EPSG:4326), with longitude first"
        message = "these coordinates are not longitudes and latitudes"
        raise FindingError(malformed_file(message, outside[0].at, hint=hint))
    findings += (unusable_feature(f"{f.at.where} is not on the globe", f.at) for f in outside)
    return [feature for feature in features if _on_globe(feature.geometry)]


def of_dimension(features: list[Feature], dimension: int, findings: list[Finding]) -> Iterator[Feature]:
    """Only their points (0), lines (1) or polygons (2), made valid."""
    for feature in features:
        found = parts(feature.geometry, dimension)
        if dimension == 0 and not found:
            found = [
                part.representative_point() for part in parts(shapely.make_valid(feature.geometry), 2)[:1]
            ]
        if dimension == 2 and not all(shapely.is_valid(found)):
            findings.append(repaired_polygon(f"{described(feature)} is not a valid polygon", feature.at))
            found = [piece for part in found for piece in parts(shapely.make_valid(part), 2)]
        if found:
            yield feature._replace(geometry=shapely.GeometryCollection(found))
        else:
            findings.append(unusable_feature(f"{described(feature)} has no {_KINDS[dimension]}", feature.at))


def parts(geometry: BaseGeometry, dimension: int) -> list[Any]:
    if hasattr(geometry, "geoms"):
        return [part for member in geometry.geoms for part in parts(member, dimension)]
    return [geometry] if shapely.get_dimensions(geometry) == dimension and not geometry.is_empty else []


def described(feature: Feature) -> str:
    return feature.first("name") or feature.at.where or ""


def _documents(text: str, name: str) -> Iterator[Any]:
    """Some programs write a feature on each line."""
    decoder, content, position = json.JSONDecoder(strict=False), re.compile(r"\S"), 0
    while start := content.search(text, position):
        try:
            document, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            at = Source(name, error.lineno, f"column {error.colno}")
            raise FindingError(malformed_file(f"this is not valid JSON: {error.msg}", at)) from None
        except (RecursionError, ValueError):
            raise FindingError(
                malformed_file("this JSON is too deep, or a number too long", Source(name))
            ) from None
        yield document


def _entries(document: Any, at: Source) -> list[Any]:
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        if isinstance(features := document.get("features"), list):
            return features
        if document.keys() & {"geometry", "coordinates", "geometries"}:
            return [document]
        if document.get("type") == "Topology":
            raise FindingError(malformed_file("this is TopoJSON", at, hint="convert it to GeoJSON"))
    raise FindingError(malformed_file("this is not GeoJSON: it has no features and no geometry", at))


def _transformer(document: Any, at: Source) -> Transformer | None:
    """The first version of GeoJSON let a file name its own projection, and GIS programs still write it."""
    try:
        name = str(document["crs"]["properties"]["name"])
    except (KeyError, TypeError):
        return None
    try:
        crs = CRS(name)
        return Transformer.from_crs(crs, crs.geodetic_crs, always_xy=True) if crs.is_projected else None
    except (ProjError, ValueError):
        raise FindingError(
            malformed_file(f"its crs, '{name[:80]}', is not one that PROJ knows", at)
        ) from None


def _feature(entry: Any, transformer: Transformer | None, at: Source) -> Feature:
    written = entry.get("geometry", entry) if isinstance(entry, dict) else None
    if not isinstance(written, dict) or not written.keys() & {"coordinates", "geometries"}:
        raise ValueError("has no geometry")
    try:
        with np.errstate(all="ignore"):
            geometry = shape(_flattened(written))
            if transformer:
                geometry = shapely.transform(
                    geometry, lambda xy: np.column_stack(transformer.transform(*xy.T))
                )
    except Exception:  # Shapely raises whatever the wrong value happens to cause.
        raise ValueError("has a damaged geometry") from None
    if geometry.is_empty or not np.isfinite(shapely.get_coordinates(geometry)).all():
        raise ValueError("has missing coordinates")
    given = entry.get("properties")
    texts = {key.lower(): _text(value) for key, value in given.items()} if isinstance(given, dict) else {}
    return Feature(geometry, {key: text for key, text in texts.items() if text}, at)


def _flattened(value: Any) -> Any:
    """Without heights and measures, which some positions of one line may have and others lack."""
    if isinstance(value, dict):
        return {key: _flattened(member) for key, member in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        return [_flattened(member) for member in value]
    return value[:2] if isinstance(value, list) else value


def _text(value: Any) -> str:
    if value is None or isinstance(value, dict | list):
        return ""
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return " ".join(_UNPRINTABLE.sub(" ", text).split())[:200].strip()


def _on_globe(geometry: BaseGeometry) -> bool:
    west, south, east, north = geometry.bounds
    return max(-west, east) <= 360.01 and max(-south, north) <= 90.01
