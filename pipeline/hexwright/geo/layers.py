"""The layers of a map, each read from its files, filtered and named."""

import operator
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright.findings import CallError
from hexwright.findings.diagnostics import Diagnostics
from hexwright.findings.hints import did_you_mean
from hexwright.geo.features import GeoFeature, keep_dimension
from hexwright.geo.geojson import read_features
from hexwright.geo.shapes import Dimension

FeaturesByLayer = Mapping[str, list[GeoFeature]]

_NAME_KEYS = ("name", "name_en", "title", "label")


class _LayerKind(NamedTuple):
    dimension: Dimension
    name_keys: tuple[str, ...] = _NAME_KEYS  # the first of these properties that a feature has names it
    needs_names: bool = False


_KINDS = {
    "land": _LayerKind(Dimension.POLYGONS),
    "lakes": _LayerKind(Dimension.POLYGONS),
    "nations": _LayerKind(
        Dimension.POLYGONS, ("nation", *_NAME_KEYS, "country", "admin", "cntry_name"), needs_names=True
    ),
    "terrain": _LayerKind(
        Dimension.POLYGONS,
        ("terrain", "featurecla", "natural", "landuse", "type", *_NAME_KEYS),
        needs_names=True,
    ),
    "rivers": _LayerKind(Dimension.LINES),
    "railways": _LayerKind(Dimension.LINES),
    "roads": _LayerKind(Dimension.LINES),
    "places": _LayerKind(Dimension.POINTS, needs_names=True),
}

# Natural Earth's classes of landform: those that are a terrain by another name,
_LANDFORM_TERRAINS = {
    "range/mtn": "mountain",
    "foothills": "hills",
    "wetlands": "marsh",
    "delta": "marsh",
    "plain": "clear",
    "lowland": "clear",
    "valley": "clear",
    "basin": "clear",
}
# and those that only name a part of the world.
_MERE_NAMES = {"continent", "island", "island group", "pen/cape", "peninsula", "isthmus", "coast", "geoarea"}

_FILTER = re.compile(r"\s*(?P<layer>\w+)\.(?P<key>.+?)\s*(?P<sign><=|>=|!=|==?|<|>)\s*(?P<value>.*?)\s*")
_NUMBER = re.compile(r"[-+]?[0-9]*\.?[0-9]+")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class _FeatureFilter(NamedTuple):
    """One `--where`, such as places.population>=50000."""

    layer: str
    key: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "_FeatureFilter":
        match = _FILTER.fullmatch(text)
        if not match:
            raise CallError(f"'{text}' should read like places.population>=50000 or rivers.name=Elbe|Oder")
        if match["sign"] in _COMPARISONS and not _NUMBER.fullmatch(match["value"]):
            raise CallError(f"'{text}' should end in a number")
        return cls(match["layer"].lower(), match["key"].lower(), match["sign"], match["value"])

    def keeps(self, feature: GeoFeature) -> bool:
        if self.sign in _COMPARISONS:
            number = feature.get_number(self.key)
            return number is not None and bool(_COMPARISONS[self.sign](number, float(self.value)))
        listed = [value.strip().casefold() for value in self.value.split("|")]
        actual = feature.get_text(self.key).casefold()
        if self.sign == "!=":
            return actual not in listed
        return actual in listed


def read_layers(
    files: Mapping[str, Sequence[Path]],
    where: Sequence[str],
    name_from: Sequence[str],
    diagnostics: Diagnostics,
) -> FeaturesByLayer:
    """The features of each layer that has files. Whatever names a feature becomes its property `name`.

    `where` and `name_from` are the texts of the options --where and --name-from.
    """
    filters = [_FeatureFilter.parse(text) for text in where]
    chosen_keys = {}  # by layer, the property that --name-from chose
    for text in name_from:
        layer, _, key = text.strip().lower().partition(".")
        chosen_keys[layer] = key

    given = [layer for layer in _KINDS if files.get(layer)]
    if not given:
        raise CallError("name at least one GeoJSON file, with --land, --nations or another layer's option")
    for layer in [feature_filter.layer for feature_filter in filters] + list(chosen_keys):
        if layer not in given:
            raise CallError(f"no file is given for a layer '{layer}'; there are {', '.join(given)}")

    layers = {}
    for layer in given:
        features = []
        for path in files[layer]:
            features += read_features(path, diagnostics)
        known_keys = _list_keys(features)
        kept = _filter_features(layer, features, filters, known_keys)
        named = _name_features(layer, kept, chosen_keys.get(layer), known_keys)
        layers[layer] = list(keep_dimension(named, _KINDS[layer].dimension, diagnostics))
    return layers


def _filter_features(
    layer: str, features: list[GeoFeature], filters: list[_FeatureFilter], known_keys: list[str]
) -> list[GeoFeature]:
    """The features that pass every filter on this layer. Raises CallError if one tests an unknown key."""
    for feature_filter in filters:
        if feature_filter.layer == layer:
            _require_key(layer, feature_filter.key, known_keys)
            features = list(filter(feature_filter.keeps, features))
    return features


def _name_features(
    layer: str, features: list[GeoFeature], chosen_key: str | None, known_keys: list[str]
) -> list[GeoFeature]:
    """The features, named by the property that --name-from chose, or else by the layer's usual ones."""
    kind = _KINDS[layer]
    if chosen_key is None:
        name_keys = kind.name_keys
    else:
        _require_key(layer, chosen_key, known_keys)
        name_keys = (chosen_key,)
    named = [feature.rename(feature.get_text(*name_keys)) for feature in features]
    if layer == "terrain":
        named = _name_landforms(named)

    are_nameless = named and not any(feature.name for feature in named)
    # Where the features have no properties at all, --name-from could not help.
    if kind.needs_names and are_nameless and known_keys:
        raise CallError(f"say with --name-from {layer}.PROPERTY which names them: {', '.join(known_keys)}")
    return named


def _list_keys(features: list[GeoFeature]) -> list[str]:
    """The names of all their properties, in the order met."""
    properties: dict[str, str] = {}
    for feature in features:
        properties.update(feature.properties)
    return list(properties)


def _require_key(layer: str, key: str, known_keys: Collection[str]) -> None:
    """Raise CallError unless some feature of the layer has this property."""
    if key in known_keys:
        return
    problem = f"no feature of {layer} has a property '{key}'"
    if hint := did_you_mean(key, known_keys):
        raise CallError(f"{problem}; {hint}")
    raise CallError(problem)


def _name_landforms(features: list[GeoFeature]) -> list[GeoFeature]:
    """The features, with Natural Earth's classes of landform turned into terrains: Range/mtn is mountain.

    A class such as Island is no terrain, and its features are left out. A feature that takes its name from
    some other property than the class, `featurecla`, stays as it is.
    """
    named = []
    for feature in features:
        landform = feature.get_text("featurecla").lower()
        if feature.name != feature.get_text("featurecla"):
            named.append(feature)
        elif landform not in _MERE_NAMES:
            named.append(feature.rename(_LANDFORM_TERRAINS.get(landform, landform)))
    return named
