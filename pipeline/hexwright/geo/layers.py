"""The layers of a map, each read from its files, filtered and named."""

import operator
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hexwright.findings import CallError, Finding
from hexwright.findings.hints import did_you_mean
from hexwright.geo.geojson import Feature, of_dimension, read_features


class Layer(NamedTuple):
    dimension: int
    names: tuple[str, ...] = ()  # the properties that may name a feature; the first that it has, does


_NAME = ("name", "name_en", "title", "label")
LAYERS = {
    "land": Layer(2),
    "lakes": Layer(2),
    "nations": Layer(2, ("nation", *_NAME, "country", "admin", "cntry_name")),
    "terrain": Layer(2, ("terrain", "featurecla", "natural", "landuse", "type", *_NAME)),
    "rivers": Layer(1, _NAME),
    "railways": Layer(1),
    "roads": Layer(1),
    "places": Layer(0, _NAME),
}
# Natural Earth's classes of landform. Those without a terrain only name a part of the world.
_LANDFORMS = {
    "range/mtn": "mountain",
    "foothills": "hills",
    "wetlands": "marsh",
    "delta": "marsh",
    **dict.fromkeys(("plain", "lowland", "valley", "basin"), "clear"),
    **dict.fromkeys(("continent", "island", "island group", "pen/cape", "peninsula", "isthmus"), ""),
    **dict.fromkeys(("coast", "geoarea"), ""),
}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Condition(NamedTuple):
    layer: str
    key: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        found = re.fullmatch(r"\s*(\w+)\.(.+?)\s*(<=|>=|!=|==?|<|>)\s*(.*?)\s*", text)
        if not found:
            raise CallError(f"'{text}' should read like places.population>=50000 or rivers.name=Elbe|Oder")
        if found[3] in _ORDERS and not re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", found[4]):
            raise CallError(f"'{text}' should end in a number")
        return cls(found[1].lower(), found[2].lower(), found[3], found[4])

    def holds(self, feature: Feature) -> bool:
        if self.sign in _ORDERS:
            number = feature.number(self.key)
            return number is not None and bool(_ORDERS[self.sign](number, float(self.value)))
        wanted = [value.strip().casefold() for value in self.value.split("|")]
        return (feature.properties.get(self.key, "").casefold() in wanted) != (self.sign == "!=")


def read_layers(
    files: Mapping[str, Sequence[Path]],
    where: Sequence[str],
    name_from: Sequence[str],
    findings: list[Finding],
) -> dict[str, list[Feature]]:
    """The layers that have files. Whatever names a feature becomes its property `name`."""
    conditions = [Condition.parse(text) for text in where]
    chosen = {layer: key for layer, _, key in (text.strip().lower().partition(".") for text in name_from)}
    asked = [*((c.layer, c.key) for c in conditions), *chosen.items()]
    given = [layer for layer in LAYERS if files.get(layer)]
    if not given:
        raise CallError("name at least one GeoJSON file, with --land, --nations or another layer's option")
    for layer, _ in asked:
        if layer not in given:
            raise CallError(f"no file is given for a layer '{layer}'; there are {', '.join(given)}")
    layers = {}
    for layer in given:
        features = [feature for path in files[layer] for feature in read_features(path, findings)]
        known = dict.fromkeys(key for feature in features for key in feature.properties)
        for key in (key for owner, key in asked if owner == layer and key not in known):
            hint = did_you_mean(key, known)
            raise CallError(f"no feature of {layer} has a property '{key}'" + (f"; {hint}" if hint else ""))
        keys = (chosen[layer],) if layer in chosen else LAYERS[layer].names or _NAME
        kept = [
            _with_name(f, keys) for f in features if all(c.holds(f) for c in conditions if c.layer == layer)
        ]
        if layer == "terrain":
            kept = [landform for feature in kept if (landform := _as_terrain(feature))]
        nameless = kept and known and not any(feature.first("name") for feature in kept)
        if nameless and layer in ("nations", "terrain", "places"):
            raise CallError(f"say with --name-from {layer}.PROPERTY which names them: {', '.join(known)}")
        layers[layer] = list(of_dimension(kept, LAYERS[layer].dimension, findings))
    return layers


def _as_terrain(feature: Feature) -> Feature | None:
    kind = feature.first("featurecla")
    if kind is None or kind != feature.first("name"):
        return feature
    terrain = _LANDFORMS.get(kind.lower(), kind.lower())
    return feature._replace(properties={**feature.properties, "name": terrain}) if terrain else None


def _with_name(feature: Feature, keys: Sequence[str]) -> Feature:
    properties = {key: value for key, value in feature.properties.items() if key != "name"}
    if name := feature.first(*keys):
        properties["name"] = name
    return feature._replace(properties=properties)
