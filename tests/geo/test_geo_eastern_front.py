"""The facts of the map that the example games share."""

import itertools
import shutil

import pytest

from games import check_game, write_game
from hexwright.geography import Geography
from support import ROOT


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("front"), "include: map/map.yaml")
    shutil.copytree(ROOT / "sources" / "eto" / "map", folder / "map")
    return check_game(folder)


@pytest.fixture(scope="module")
def game(checked):
    return checked.sound_game()


@pytest.fixture(scope="module")
def front(game):
    return game.maps["Eastern Front"]


def hexes(game, names):
    return {game.places[name].location for name in names.split(", ")}


def test_it_has_no_finding_and_credits_its_source(checked, front):
    assert checked.report.findings == ()
    assert 5000 < len(front.grid.cells) < 7000
    assert "Natural Earth" in front.credit and "not any publisher's" in front.credit


@pytest.mark.parametrize(
    ("nation", "inside", "outside"),
    [
        (
            "Finland",
            "Viipuri, Sortavala, Salla, Hanko, Petrozavodsk, Petsamo",
            "Leningrad, Murmansk, Lodeinoye Pole",
        ),
        (
            "Romania",
            "Kishinev, Izmail, Cernauti, Kolozsvar, Dobrich, Odessa",
            "Kiev, Nikolaev, Debrecen, Varna",
        ),
        ("Hungary", "Kolozsvar, Kassa, Ujvidek, Brasov", "Ploesti, Belgrade, Bratislava"),
    ],
)
def test_rightful_territory(game, nation, inside, outside):
    rightful = game.territories(1).rightful[nation]
    assert hexes(game, inside) <= rightful
    assert rightful.isdisjoint(hexes(game, outside))


def test_territories_overlap(game):
    regions, _, rightful = game.territories(1)
    assert regions["Ceded Karelia"] | regions["East Karelia"] <= rightful["Finland"] & rightful["USSR"]
    assert regions["Bessarabia"] | regions["Northern Bukovina"] <= rightful["Romania"] & rightful["USSR"]
    assert regions["Northern Transylvania"] <= rightful["Romania"] & rightful["Hungary"]
    assert regions["Bessarabia"].isdisjoint(regions["Transnistria"] | regions["Ukraine"])


@pytest.mark.parametrize(
    ("nation", "places"),
    [
        ("Germany", "Berlin, Warsaw, Memel, Suwalki, Prague, Vienna, Lublin"),
        ("USSR", "Viipuri, Hanko, Brest-Litovsk, Bialystok, Przemysl, Lvov, Kishinev, Tallinn, Batumi"),
        ("USSR", "Rzhev, Vyazma, Kaluga, Tula, Ryazan, Stalinogorsk, Murmansk, Archangelsk"),
        ("Finland", "Helsinki, Petsamo"),
        ("Romania", "Ploesti, Brasov, Jassy, Galati"),
        ("Hungary", "Budapest, Kolozsvar, Kassa, Ungvar"),
        ("Bulgaria", "Sofia, Dobrich, Skopje"),
        ("Norway", "Kirkenes, Narvik"),
        ("Turkey", "Istanbul, Edirne, Kars"),
    ],
)
def test_places_are_in_their_nations(game, nation, places):
    assert {game.places[name].nation for name in places.split(", ")} == {nation}


@pytest.mark.parametrize(
    ("river", "one_bank", "other_bank"),
    [
        ("Dnieper", "Kiev, Cherkassy, Dnepropetrovsk, Nikopol, Kherson", "Kremenchug, Zaporozhe, Poltava"),
        ("Dnieper", "Orsha, Mogilev, Borisov", "Smolensk, Gomel"),
        ("Volga", "Stalingrad, Kamyshin, Saratov, Syzran, Ulyanovsk", "Kuibyshev, Kazan"),
        ("Volga", "Rzhev, Kalinin, Yaroslavl, Moscow", "Kostroma, Vologda"),
        ("Don", "Rostov, Morozovsk, Millerovo, Serafimovich", "Kalach, Salsk, Stalingrad"),
        ("Oka", "Kaluga, Moscow, Serpukhov", "Tula, Ryazan, Stalinogorsk"),
        ("Dvina", "Riga, Dvinsk, Polotsk", "Siauliai, Vilnius"),
        ("Vistula", "Warsaw, Radom, Krakow", "Siedlce, Lublin"),
        ("Bug", "Siedlce, Lublin", "Brest-Litovsk, Kovel"),
        ("Dniester", "Kishinev, Balti, Akkerman", "Tiraspol, Odessa"),
        ("Prut", "Jassy, Bacau", "Kishinev, Balti"),
        ("Danube", "Vienna, Györ, Pecs", "Bratislava, Budapest"),
        ("Neva", "Leningrad, Luga, Schlüsselburg", "Sortavala"),
        ("Svir", "Lodeinoye Pole, Tikhvin", "Petrozavodsk"),
        ("Manych", "Salsk", "Kotelnikovo"),
    ],
)
def test_places_are_on_their_banks(game, front, river, one_bank, other_bank):
    """A straight way to the other bank crosses the river an odd number of times."""
    sides = {frozenset(side[:2]) for side in front.hexsides if side.name == river}

    def crossings(a, b):
        (x0, y0), (x1, y1) = front.grid.center(a.label), front.grid.center(b.label)
        line = (
            front.grid.label_at(x0 + (x1 - x0) * i / 999 + 0.3, y0 + (y1 - y0) * i / 999 + 0.2)
            for i in range(1000)
        )
        return sum(frozenset(pair) in sides for pair in itertools.pairwise(line))

    first = game.places[one_bank.split(", ")[0]].location
    for names, parity in ((one_bank, 0), (other_bank, 1)):
        assert [
            name for name in names.split(", ") if crossings(first, game.places[name].location) % 2 != parity
        ] == []


def test_ports_are_on_the_sea(game, front):
    for name in ("Murmansk", "Archangelsk", "Leningrad", "Riga", "Odessa", "Sevastopol", "Baku", "Petsamo"):
        assert "sea" in [front.terrain[h] for h in front.grid.neighbors[game.places[name].location.label]], (
            name
        )


def test_railways_join_the_capitals_and_leave_the_map(game):
    geography, berlin = Geography(game), game.places["Berlin"].location
    for name in (
        "Moscow",
        "Murmansk",
        "Baku",
        "Athens",
        "Stockholm",
        "Narvik",
        "Teheran",
        "Siberia",
        "Dortmund",
    ):
        assert geography.path(berlin, {game.places[name].location}, rail=True), name
    assert geography.path(game.places["Petsamo"].location, {game.places["Narvik"].location}).cost == 3
