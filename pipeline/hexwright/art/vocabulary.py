"""The words for unit types and sizes that have a symbol. Imports nothing heavy."""

import functools
import itertools
import re
import unicodedata

# Each part of a symbol, and the other words for it.
_ARMS = {
    "infantry": "inf, rifle, rifles, foot, grenadier, grenadiers, fusilier, fusiliers, leg, volksgrenadier,"
    " jager, jaeger, infanterie, line",
    "armor": "armour, arm, tank, tanks, tk, panzer, pz, afv",
    "cavalry": "cav, horse, cossack, cossacks, hussars, lancers, dragoons, cuirassiers, kavallerie",
    "reconnaissance": "recon, recce, rec, rcn, scout, scouts",
    "artillery": "art, arty, field artillery, fa, gun, guns, howitzer, howitzers, cannon, artillerie",
    "rocket": "rockets, rkt, rocket artillery, mlrs, nebelwerfer, werfer, katyusha",
    "missile": "missiles, ssm",
    "mortar": "mortars, mtr",
    "anti-tank": "antitank, at, atk, anti armor, anti armour, pak, anti tank gun, at gun, atgm",
    "air defense": "air defence, anti aircraft, antiaircraft, anti air, aa, aaa, ad, ada, flak, aa gun,"
    " anti aircraft artillery, air defense artillery",
    "engineer": "engineers, eng, engr, pioneer, pioneers, pionier, sapper, sappers, combat engineer,"
    " combat engineers, construction",
    "bridging": "bridge, pontoon, bridge engineer, bridging engineer",
    "signals": "signal, sig, communications",
    "medical": "medic, medics, hospital",
    "maintenance": "repair, workshop",
    "transport": "truck, trucks, lorry, lorries, transportation, wagon, wagons",
    "supply": "supplies, depot, dump, supply depot, supply dump, logistics, quartermaster",
    "fuel": "oil, petrol",
    "ammunition": "ammo",
    "aviation": "army aviation",
    "machine gun": "machinegun, machine guns, mg, hmg, mmg, lmg",
    "garrison": "gar, static, fortress",
    "headquarters": "hq, headquarter, command, staff, hqs",
    "police": "military police, mp, pol, gendarmes",
    "security": "sec",
    "militia": "mil, home guard, volkssturm, levy",
    "partisan": "partisans, guerrilla, guerrillas, guerilla, irregular, irregulars",
    "commando": "commandos, cdo, ranger, rangers",
    "special forces": "sf, sof, special operations, spetsnaz",
    "replacement": "replacements, repl",
    "electronic warfare": "ew",
}
# Alone, each of these means a kind of infantry.
_MODIFIERS = {
    "motorized": "motorised, mot, motor, lorried, truck borne",
    "mechanized": "mechanised, mech, mec, panzergrenadier, panzergrenadiers, panzer grenadier, pzgr, pzg",
    "mountain": "mtn, mt, alpine, alpini, gebirgsjager",
    "airborne": "abn, parachute, para, par, paras, paratroop, paratroops, paratrooper, paratroopers,"
    " fallschirmjager",
    "glider": "air landing, airlanding",
    "airmobile": "air mobile, air assault, heliborne",
    "marine": "marines, naval infantry",
    "amphibious": "amph",
    "ski": "arctic",
    "bicycle": "cyclist, cyclists, bike",
    "motorcycle": "mc",
    "wheeled": "",
    "railway": "rail, railroad, rr",
    "coastal": "coast",
    "heavy": "hvy, heavy weapons, weapons",
    "medium": "",
    "light": "lt",
    "guards": "guard, gds",
    "assault": "shock, storm, stosstruppen",
    "reserve": "res, landwehr",
}
# These are silhouettes, which stand alone and have no frame.
_FIGURES = {
    "fighter": "fighters, aircraft, air, plane, airplane, aeroplane, air force, interceptor, fighter bomber,"
    " ground attack, tactical air, air support, tac, dive bomber, naval air",
    "jet": "jets, jet fighter",
    "bomber": "bombers, strategic bomber, strategic air, sac, level bomber",
    "air transport": "transport aircraft, transport plane, airlift",
    "helicopter": "helicopters, helo, attack helicopter, gunship",
    "battleship": "bb, battlecruiser, battle cruiser, dreadnought, capital ship",
    "cruiser": "ca, cl, ship, ships, warship, naval, navy, fleet, surface fleet",
    "destroyer": "destroyers, dd, frigate, corvette, escort, gunboat, flotilla",
    "carrier": "aircraft carrier, cv, cvl, cve, escort carrier, fleet carrier",
    "submarine": "submarines, sub, u boat, uboat",
    "transport ship": "convoy, merchant, freighter, naval transport, sea transport, landing craft",
    "leader": "general, commander, officer, marshal, admiral, ldr",
    "fort": "forts, fortification, fortifications, citadel, strongpoint, redoubt, bunker, pillbox, castle",
    "entrenchment": "entrenchments, trench, trenches, fieldworks, dug in",
    "minefield": "mine, mines",
    "airfield": "airbase, air base, aerodrome",
    "port": "harbor, harbour, naval base",
    "factory": "industry",
}
# Words for two parts at once, or for a part that implies no infantry.
_COMPOUNDS = {
    "armor": "armored, armoured, armd, self propelled, sp, tracked",
    "armor+artillery": "spa, spg, sp gun, assault gun, assault guns, stug",
    "armor+anti-tank": "tank destroyer, tank destroyers, td, panzerjager",
    "armor+reconnaissance+wheeled": "armored car, armoured car, armored cars, armoured cars",
    "armor+railway": "armored train, armoured train",
    "air defense+missile": "sam",
    "infantry+mechanized": "motor rifle",
}
FIGURES = frozenset(_FIGURES)
_WEIGHTS = {"heavy", "medium", "light"}

# Each size, its mark, and the other words for it. A team's mark is a slashed ring.
_SIZES = {
    "team": ("Ø", "crew, fireteam, fire team, half squad, ∅"),
    "squad": ("•", "sqd, o, ., *, ●, ·"),
    "section": ("••", "sec, sect, oo, .., **, ●●, ··"),
    "platoon": ("•••", "plt, pl, pltn, troop, detachment, flight, ooo, ..., …, ***, ●●●, ···"),
    "company": ("I", "co, coy, battery, bty, btry, squadron, sqn, sqdn, |"),
    "battalion": ("II", "bn, btn, batt, bttn, abteilung, ||"),
    "regiment": ("III", "rgt, regt, reg, group, |||"),
    "brigade": ("X", "bde, brig, bgd, combat command"),
    "division": ("XX", "div"),
    "corps": ("XXX", "korps"),
    "army": ("XXXX", ""),
    "army group": ("XXXXX", "front, ag"),
    "theater": ("XXXXXX", "theatre"),
    "battle group": ("KG", "battlegroup, kampfgruppe"),
    "task force": ("TF", ""),
}
# As in "bn+" and "bn (-)".
_SIGNED_SIZE = re.compile(r"(?P<size>.+?) ?\(?(?P<sign>[-+])\)?")
# In words, as in "anti aircraft artillery".
_LONGEST_PHRASE = 3


def list_type_names() -> list[str]:
    """One name for each type. Types combine, as in "mountain artillery"."""
    return sorted({*_ARMS, *_MODIFIERS, *_FIGURES, "self-propelled", "tank destroyer", "armored car"})


def list_size_names() -> list[str]:
    return list(_SIZES)


def is_known_type(type: str) -> bool:
    return bool(parse_type(type))


def is_known_size(size: str) -> bool:
    return parse_size(size) is not None


@functools.cache
def parse_type(type: str) -> frozenset[str]:
    """The parts of the symbol for `type`; none if any word of it is unknown."""
    parts = _look_up_words(_split_words(type))
    if not parts:
        return frozenset()
    if parts & FIGURES:
        # A silhouette combines with nothing, but a heavy cruiser is still a cruiser.
        parts -= _WEIGHTS
        return frozenset(parts) if len(parts) == 1 else frozenset()
    # Modifiers alone, such as "mountain", mean infantry. "Railway" alone is drawn as a track.
    if not parts & _ARMS.keys() and parts != {"railway"}:
        parts.add("infantry")
    if "mechanized" in parts:
        parts = parts - {"mechanized"} | {"armor"}
    return frozenset(parts)


@functools.cache
def parse_size(size: str) -> str | None:
    """The mark over the frame, such as "XX", with any + or - kept. None if the size is unknown."""
    text = " ".join(size.casefold().replace("×", "x").replace("_", " ").split())
    sign = ""
    if signed := _SIGNED_SIZE.fullmatch(text):
        text, sign = signed["size"], signed["sign"]
    without_full_stop = re.sub(r"\b\.$", "", text)
    readings = {text, text.replace("-", " "), text.replace(" ", ""), without_full_stop}
    for name, (mark, synonyms) in _SIZES.items():
        if readings & {name, mark.casefold(), *_split_synonyms(synonyms)}:
            return mark + sign
    return None


def _look_up_words(words: tuple[str, ...]) -> set[str]:
    """The parts that the words name, taking the longest phrase each time. Empty if a word is unknown."""
    phrases = _index_phrases()
    parts: set[str] = set()
    while words:
        length = _LONGEST_PHRASE
        while length and words[:length] not in phrases:
            length -= 1
        if not length:
            return set()
        parts.update(phrases[words[:length]])
        words = words[length:]
    return parts


def _split_words(text: str) -> tuple[str, ...]:
    """The words, in lower case and without accents."""
    letters = itertools.filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text))
    return tuple(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def _split_synonyms(synonyms: str) -> list[str]:
    return synonyms.split(", ") if synonyms else []


@functools.cache
def _index_phrases() -> dict[tuple[str, ...], list[str]]:
    """The parts that each known phrase names, by its words."""
    phrases = {_split_words(name): [name] for name in (*_ARMS, *_MODIFIERS, *_FIGURES)}
    for table in (_ARMS, _MODIFIERS, _FIGURES, _COMPOUNDS):
        for parts, synonyms in table.items():
            for synonym in _split_synonyms(synonyms):
                phrases[_split_words(synonym)] = parts.split("+")
    return phrases
