import csv
import json
import math
from collections import Counter

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from games import append, findings, game, write_game
from hexwright.findings import FindingError, Source
from hexwright.findings.diagnostics import Diagnostics
from hexwright.geo.features import GeoFeature, keep_dimension
from hexwright.geo.frame import GeoBounds, GeoFrame
from hexwright.geo.geojson import read_features
from hexwright.geo.rivers import lay_rivers
from hexwright.geo.shapes import Dimension
from support import SHARED, run

AREA = ("--km", 20, "--bounds", 10, 49, 14, 51)


def feature(kind, coordinates, **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": kind, "coordinates": coordinates},
    }


def box(west, south, east, north, **properties):
    return feature("Polygon", [[[west, south], [east, south], [east, north], [west, north]]], **properties)


def world():
    return {
        "land": [box(5, 45, 13.4, 55)],
        "lakes": [box(10.2, 49.1, 10.9, 49.5)],
        "nations": [box(5, 45, 12, 55, NAME="Arland"), box(12, 45, 13.3, 55, NAME='Böro: "via" #1')],
        "terrain": [box(10, 50.3, 12, 51, terrain="forest"), box(10.6, 50.45, 11.4, 50.85, terrain="hills")],
        "rivers": [
            feature("LineString", [[9, 50], [11.5, 50.02], [13.4, 49.9]], name="Aar", scalerank=3),
            feature("LineString", [[12.3, 50.9], [12.1, 50.02]], name="Beck"),
        ],
        "railways": [feature("LineString", [[11, 50.6], [11.5, 50.04], [13, 49.3]])],
        "places": [
            feature("Point", [11.5, 50.04], name="Northbank", population=300000),
            feature("Point", [12.6, 49.93], name="Southbank", capital="yes"),
            feature("Point", [11, 50.6], name="Upton"),
        ],
    }


def hexify(folder, layers, *options):
    """Gives the result, and its findings as (check, message)."""
    files = []
    for layer, content in layers.items():
        path = folder / f"{layer}.geojson"
        collection = {"type": "FeatureCollection", "features": content}
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(collection).encode())
        files += [f"--{layer}", path]
    result = run("map", "hexify", *files, "-o", folder / "out", "--format", "json", *(options or AREA))
    found = json.loads(result.stdout)["findings"] if result.exit_code < 2 else []
    return result, [(f["check"], f["message"]) for f in found]


def built(folder):
    return game(write_game(folder / "out", "include: map.yaml"))


def label_at(map, lon, lat):
    return map.grid.label_at(*map.projection.to_pixels([(lon, lat)])[0])


def table(folder, name):
    return list(csv.DictReader((folder / "out" / name).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_the_tables_load_and_lie_where_the_projection_says(tmp_path, orientation):
    assert hexify(tmp_path, world(), *AREA, "--orientation", orientation)[1] == []
    made = built(tmp_path)
    map = made.maps["Main"]
    assert findings(tmp_path / "out") == []
    points = [(10.55, 49.3), (13.8, 50.5), (11.75, 50.65), (11, 50.65), (12.7, 49.3)]
    assert [map.terrain[label_at(map, *p)] for p in points] == ["lake", "sea", "forest", "hills", "clear"]
    assert [map.nation.get(label_at(map, *p)) for p in points] == [
        None,
        None,
        "Arland",
        "Arland",
        'Böro: "via" #1',
    ]
    assert all(label_at(map, lon, lat) for lon in (10, 12, 14) for lat in (49, 51))
    assert made.places["Upton"].location.label == label_at(map, 11, 50.6)
    assert [p.rank for p in made.places.values()] == ["capital", "city", "town"]
    assert {(s.feature, s.name) for s in map.hexsides} == {
        ("major river", "Aar"),
        ("river", "Beck"),
        ("railway", None),
    }


def test_a_town_is_on_its_own_bank_however_near(tmp_path):
    for lat, north in ((50.001, True), (49.999, False)):
        layers = {
            "rivers": [feature("LineString", [[5, 50], [20, 50]], name="Aar")],
            "places": [feature("Point", [10.5 + i * 0.6, lat], name=f"T{i}") for i in range(6)],
        }
        hexify(tmp_path, layers, *AREA, "--force")
        with (tmp_path / "out" / "map.yaml").open("a") as file:
            file.write("regions: {North: {enclosed: {around: '0101', features: Aar}}}\n")
        made = built(tmp_path)
        assert [p.location in made.territories(1).regions["North"] for p in made.places.values()] == [
            north
        ] * 6


@given(st.lists(st.tuples(st.floats(10.3, 13.7), st.floats(49.2, 50.8)), max_size=6), st.booleans())
@settings(max_examples=25)
def test_any_line_across_the_map_gives_a_chain_that_divides_it(bends, pointy):
    frame = GeoFrame.from_bounds(GeoBounds(10, 49, 14, 51), 40, None, pointy)
    line = shapely.LineString([(5, 50), *sorted(bends), (20, 50)])
    sides = lay_rivers(frame, [GeoFeature(line, {}, Source("river"))], {}, set(), [])
    reached = ["0101"]
    for here in reached:
        reached += [
            h
            for h in frame.grid.neighbors[here]
            if h not in reached and tuple(sorted((here, h))) not in sides
        ]
    assert f"01{frame.rows:02}" not in reached


def test_a_tributary_joins_and_a_railway_runs_unbroken(tmp_path):
    hexify(tmp_path, world())
    made = built(tmp_path)
    map = made.maps["Main"]

    def corners(name):
        sides = (s for s in map.hexsides if s.name == name)
        return {end for s in sides for end in map.grid.layout.side(map.grid.cells[s.a], map.grid.cells[s.b])}

    assert corners("Aar") & corners("Beck")
    stops = Counter(label for s in map.hexsides if s.feature == "railway" for label in s[:2])
    assert {label for label, n in stops.items() if n != 2} == {
        label_at(map, 11, 50.6),
        label_at(map, 13, 49.3),
    }
    assert made.places["Northbank"].location.label in stops


def test_a_break_in_a_named_river_is_closed(tmp_path):
    halves = [[[5, 50], [11.8, 50]], [[20, 50], [12.15, 50]]]
    hexify(tmp_path, {"rivers": [feature("LineString", half, name="Aar") for half in halves]})
    broken = table(tmp_path, "hexsides.csv")
    hexify(tmp_path, {"rivers": [feature("LineString", [[5, 50], [20, 50]], name="Aar")]}, *AREA, "--force")
    assert broken and broken == table(tmp_path, "hexsides.csv")


def test_the_share_of_land_is_measured(tmp_path):
    hexify(tmp_path, {"land": [box(11.5, 49.5, 12.5, 50.5)]})
    shares = [int(row["land"] or 100 * (row["terrain"] == "clear")) for row in table(tmp_path, "hexes.csv")]
    assert sum(shares) / 100 * 20**2 * math.sqrt(3) / 2 == pytest.approx(71.7 * 111.2, rel=0.01)


@pytest.mark.parametrize(
    ("layer", "added", "check", "words"),
    [
        ("places", feature("Point", [11.0001, 50.6], name="Twin"), "crowded-hex", "with Upton"),
        ("places", feature("Point", [12.5, 50.6], name="UPTON"), "renamed-place", "there is a UPTON"),
        ("places", feature("Point", [13.95, 50.5], name="Atlantis"), "unusable-feature", "in the sea"),
        ("places", feature("Point", [12.5, 50.6]), "unusable-feature", "has no name"),
        ("nations", box(11, 49.7, 11.03, 49.72, name="Tiny"), "nation-without-hex", "Tiny wins no hex"),
        ("nations", box(11, 49.7, 11.5, 49.9, name=None), "unusable-feature", "has no name"),
        (
            "land",
            feature("Polygon", [[[11, 50], [12, 51], [12, 50], [11, 51]]]),
            "repaired-polygon",
            "not a valid",
        ),
        ("land", feature("Polygon", [[[11, 50], ["x", None]]]), "unusable-feature", "damaged"),
        ("land", {"type": "Feature", "geometry": None}, "unusable-feature", "no geometry"),
        ("land", feature("Point", [11, 50]), "unusable-feature", "no polygons"),
        (
            "rivers",
            feature("LineString", [[11, 50], [math.nan, 50]]),
            "unusable-feature",
            "missing coordinates",
        ),
        ("rivers", feature("LineString", [[11, 50], [11, 500]]), "unusable-feature", "not on the globe"),
        ("railways", feature("LineString", [[13, 50.5], [14.5, 50.5]]), "link-over-water", "crosses water"),
    ],
)
def test_one_odd_feature_is_reported_and_the_rest_still_loads(tmp_path, layer, added, check, words):
    layers = world()
    layers[layer].append(added)
    result, found = hexify(tmp_path, layers)
    assert [c for c, _ in found] == [check] and words in found[0][1]
    assert result.exit_code == 0 and "Upton" in built(tmp_path).places


def test_a_layer_that_misses_the_map(tmp_path):
    assert [c for c, _ in hexify(tmp_path, {"land": [box(49, 10, 51, 14)]})[1]] == ["empty-layer"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b'{"type": "FeatureCollection",\n "features": [', "not valid JSON"),
        (b"[" * 100_000, "too deep"),
        (b'{"type": "Topology"}', "TopoJSON"),
        (b"12", "not GeoJSON"),
        (json.dumps(box(500000, 5400000, 600000, 5500000)).encode(), "not longitudes"),
    ],
    ids=range(6),
)
def test_a_broken_file_writes_nothing(tmp_path, content, words):
    result, found = hexify(tmp_path, {"land": content})
    assert result.exit_code == 1 and found[-1][0] == "malformed-file" and words in found[-1][1]
    assert not (tmp_path / "out").exists()


def test_files_as_other_programs_save_them(tmp_path):
    town = feature("Point", [12, 50, 340], name="Börde")
    metres = feature("Point", [1335834, 6446276], Name=" Börde\n")
    old = {"features": [metres], "crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}}
    tables = []
    for content in (
        [town],
        json.dumps(town, ensure_ascii=False).encode("utf-16"),
        json.dumps(town, ensure_ascii=False).encode("cp1252"),
        f"\x1e{json.dumps(town)}\r\n\x1e{json.dumps(town)}\r\n".encode("utf-8-sig"),
        json.dumps(old).encode(),
    ):
        hexify(tmp_path, {"places": content}, *AREA, "--force")
        tables.append(table(tmp_path, "places.csv"))
    assert tables == [tables[0]] * 5 and [row["name"] for row in tables[0]] == ["Börde"]


def test_across_the_180th_meridian(tmp_path):
    land = [box(178, -17, 180, -16), box(-180, -17, -179, -16)]
    hexify(tmp_path, {"land": land}, "--km", 30, "--bounds", 177, -18, -178, -15)
    map = built(tmp_path).maps["Main"]
    assert [map.terrain[label_at(map, lon, -16.5)] for lon in (177.2, 179, 180, -179.5)] == [
        "sea",
        *["clear"] * 3,
    ]


def test_where_and_name_from(tmp_path):
    hexify(tmp_path, world(), *AREA, "--where", "places.population>=1000", "--name-from", "places.population")
    assert [row["name"] for row in table(tmp_path, "places.csv")] == ["300000"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((*AREA, "--where", "places.populaton>1"), "did you mean 'population'"),
        ((*AREA, "--where", "roads.kind=a"), "no file is given"),
        ((*AREA, "--where", "big"), "should read"),
        ((*AREA, "--crs", "EPSG:4326"), "onto a plane"),
        ((*AREA, "--crs", "nonsense"), "not a projection"),
        ((*AREA, "--size", 3, 3), "together"),
        (("--km", 0.01), "over the limit"),
        (("--km", "nan"), "--km"),
        (("--km", 20, "--bounds", 10, 51, 14, 49), "west, south"),
    ],
)
def test_wrong_calls(tmp_path, options, words):
    result, _ = hexify(tmp_path, world(), *options)
    assert result.exit_code == 2 and words in result.stderr


def test_edits_are_not_overwritten_unasked(tmp_path):
    hexify(tmp_path, world())
    hexes = tmp_path / "out" / "hexes.csv"
    first = hexes.read_bytes()
    hexes.write_text("mine")
    assert hexify(tmp_path, world())[0].exit_code == 2 and hexes.read_text() == "mine"
    hexify(tmp_path, world(), *AREA, "--force")
    assert hexes.read_bytes() == first


_KINDS = st.sampled_from(["Point", "LineString", "Polygon", "MultiPolygon", "GeometryCollection", "Feature"])
_KEYS = st.sampled_from(["type", "features", "geometry", "geometries", "coordinates", "properties", "crs"])
_JSON = st.recursive(
    st.none() | st.floats() | st.integers() | _KINDS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(_KEYS, inner),
)


@given(document=_JSON | st.builds(feature, _KINDS, _JSON))
def test_any_json_gives_features_or_a_finding(tmp_path_factory, document):
    path, found = tmp_path_factory.getbasetemp() / "any.json", Diagnostics()
    path.write_text(json.dumps(document))
    try:
        features = read_features(path, found)
    except FindingError as error:
        assert error.finding.check == "malformed-file"
    else:
        polygons = keep_dimension(features, Dimension.POLYGONS, found)
        assert all(part.is_valid for f in polygons for part in f.geometry.geoms)


@pytest.mark.corpus
def test_natural_earth(tmp_path):
    geo = SHARED / "corpus" / "geo"
    layers = {name: (geo / f"{name}.geojson").read_bytes() for name in ("land", "lakes", "rivers", "places")}
    layers["nations"] = (geo / "europe_1938.geojson").read_bytes()
    hexify(tmp_path, layers, "--km", 60, "--bounds", 0, 44, 24, 56, "--where", "places.pop_max>1000000")
    made = built(tmp_path)
    assert [made.places[name].nation for name in ("Paris", "Berlin", "Warsaw")] == [
        "France",
        "Germany",
        "Poland",
    ]
    assert [f.message for f in findings(tmp_path / "out") if f.severity != "note"] == []


@pytest.mark.parametrize(("gap", "parted"), [(0.02, True), (0.0001, False)])
def test_narrow_water_becomes_a_strait_and_a_crack_does_not(tmp_path, gap, parted):
    hexify(tmp_path, {"land": [box(5, 45, 12, 55), box(12 + gap, 45, 20, 55)]})
    (map,) = built(tmp_path).maps.values()
    straits = {frozenset(side[:2]) for side in map.hexsides if side.feature == "strait"}
    reached = [label_at(map, 11, 50)]
    for here in reached:
        reached += [h for h in map.grid.around(here) if h not in reached and {here, h} not in straits]
    assert (label_at(map, 13, 50) not in reached) == bool(straits) == parted


def test_landforms_become_terrain_and_the_names_of_lands_do_not(tmp_path):
    forms = [box(10, 49, 11, 51, featurecla="Range/mtn"), box(10.5, 49, 14, 51, featurecla="Pen/cape")]
    hexify(tmp_path, {"terrain": [*forms, box(13, 49, 14, 50, featurecla="Desert")]})
    assert set(built(tmp_path).terrain) == {"clear", "mountain", "desert"}


def test_a_name_that_looks_like_a_formula_is_guarded_and_read_back(tmp_path):
    hexify(tmp_path, {"places": [feature("Point", [12, 50], name="=1+1")]})
    assert "'=1+1" in (tmp_path / "out" / "places.csv").read_text("utf-8")
    assert list(built(tmp_path).places) == ["=1+1"]


def test_positions_may_have_heights_or_not(tmp_path):
    ring = [[10, 49, 1], [14, 49], [14, 51, 2, 3], [10, 49, 1]]
    assert hexify(tmp_path, {"nations": [feature("Polygon", [ring], name="A")]})[1] == []
    assert list(built(tmp_path).nations) == ["A"]


def test_a_river_does_not_take_the_name_of_a_link(tmp_path):
    line = [feature("LineString", [[10, 50], [13, 50.5]], feature="railway")]
    hexify(tmp_path, {"rivers": line, "railways": line})
    assert {name: f.link for name, f in built(tmp_path).features.items()} == {"river": False, "railway": True}


def test_with_no_bounds_and_no_usable_feature_the_reasons_are_given(tmp_path):
    result, found = hexify(tmp_path, {"land": [feature("Point", [1, 2])]}, "--km", 20)
    assert (result.exit_code, [check for check, _ in found]) == (1, ["unusable-feature", "malformed-file"])


@pytest.mark.parametrize("ends", [[[12, 50]], [[11.85, 50]], [[12, 50.01], [12, 49.99]]])
def test_a_river_follows_a_narrow_estuary_to_the_sea(tmp_path, ends):
    shore = [[5, 45], [13.4, 45], [13.4, 49.98], [12, 50], [13.4, 50.02], [13.4, 55], [5, 55]]
    river = feature(
        "MultiLineString", [[[9, 50], [11.7, 50]], *([[11.7, 50], end] for end in ends)], name="Aar"
    )
    hexify(tmp_path, {"land": [feature("Polygon", [shore])], "rivers": [river]})
    append(tmp_path / "out" / "map.yaml", "regions: {North: {enclosed: {around: 0101, features: Aar}}}")
    whole = built(tmp_path)
    north = {hex.label for hex in whole.territories(1).regions["North"]}
    assert [label_at(whole.maps["Main"], 13, lat) in north for lat in (50.3, 49.7)] == [True, False]


def test_a_port_is_not_put_on_the_island_that_fills_its_hex(tmp_path):
    hexify(tmp_path, {"land": [box(5, 45, 20, 55)]})
    (map,) = built(tmp_path).maps.values()
    hex = label_at(map, 12, 50)
    lon, lat = map.projection.to_lonlat([map.grid.center(hex)])[0].tolist()
    island, moat = (shapely.Point(lon, lat).buffer(radius) for radius in (0.1, 0.105))
    land = [shapely.geometry.mapping(part) for part in (shapely.box(5, 45, 20, 55) - moat, island)]
    for places, sides in (([], 6), ([feature("Point", [lon + 0.12, lat], name="Port")], 0)):
        hexify(tmp_path, {"land": land, "places": places}, *AREA, "--force")
        assert len(built(tmp_path).maps["Main"].hexsides) == sides
