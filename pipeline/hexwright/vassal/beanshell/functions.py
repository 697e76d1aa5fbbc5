"""The functions that an expression can call in VASSAL 3.7, and what their arguments name."""

from collections import defaultdict

# An argument is a "filter" if it is an expression in quotes, and "any" if it can be several things.
_SIGNATURES = """
    If(any any any)  Alert(any)  Alert(any any)  Sleep(any)  unwrap(any)  booleanValue(any)
    Audit(any)  Audit(any any)  Audit(any any any)
    Random(any)  Random(any any)  IsRandom()  IsRandom(any)
    GetProperty(property)  GetString(property)  GetLocalizedProperty(property)  GetMapProperty(property map)
    GetZoneProperty(property zone)  GetZoneProperty(property zone map)
    GetAttachProperty(attachment property)  GetAttachProperty(attachment property any)
    Sum(property filter)  Sum(property filter map)  Count(filter)  Count(filter map)
    SumStack(property)  SumStack(property filter)  CountStack()  CountStack(any)  CountStack(property filter)
    SumMat(property)  SumMat(property filter)  CountMat()  CountMat(any)  CountMat(property filter)
    MaxAttach(attachment property)  MinAttach(attachment property)
    SumAttach(attachment property)  SumAttach(attachment property filter)
    CountAttach(attachment any)  CountAttach(attachment property filter)
    SumLocation(property)  SumLocation(property filter)  SumLocation(property location map)
    SumLocation(property location map filter)
    CountLocation()  CountLocation(any)  CountLocation(any any)  CountLocation(location map any)
    CountLocation(location map property filter)
    SumZone(property)  SumZone(property filter)  SumZone(property zone map)  SumZone(property zone map filter)
    CountZone()  CountZone(any)  CountZone(any any)  CountZone(zone map any)
    CountZone(zone map property filter)
    SumMap(property)  SumMap(property any)  SumMap(property map filter)
    CountMap()  CountMap(any)  CountMap(any any)  CountMap(map property filter)
    Range(attachment)  Range(any any)  Range(any any any any)  Range(any any any any map)
    RangePx(attachment)  RangePx(any any)  RangePx(any any any any)  RangePx(any any any any map)
    SumRange(any any property)  SumRange(any any property filter)
    SumRangePx(any any property)  SumRangePx(any any property filter)
    CountRange(any any)  CountRange(any any any)  CountRange(any any property filter)
    CountRangePx(any any)  CountRangePx(any any any)  CountRangePx(any any property filter)
"""
# The methods of Java's Math, by the number of their arguments.
_MATH = {
    0: "random",
    1: """abs absExact acos asin atan cbrt ceil cos cosh decrementExact exp expm1 floor getExponent
        incrementExact log log10 log1p negateExact nextDown nextUp rint round signum sin sinh sqrt tan tanh
        toDegrees toIntExact toRadians ulp""",
    2: """addExact atan2 ceilDiv ceilMod copySign divideExact floorDiv floorMod hypot IEEEremainder max min
        multiplyExact multiplyFull multiplyHigh nextAfter pow scalb subtractExact""",
    3: "clamp fma",
}
# VASSAL takes the name before one of these methods for a property. Before any other it does not.
TEXT_METHODS = (
    "compareTo", "compareToIgnoreCase", "contains", "endsWith", "equals", "equalsIgnoreCase", "format",
    "hashCode", "indexOf", "isBlank", "isEmpty", "lastIndexOf", "length", "matches", "regionMatches",
    "repeat", "replace", "replaceAll", "replaceFirst", "startsWith", "strip", "stripLeading", "stripTrailing",
    "substring", "toLowerCase", "toUpperCase", "toString", "trim",
)  # fmt: skip


def _list_functions() -> dict[str, dict[int, list[str]]]:
    functions: dict[str, dict[int, list[str]]] = defaultdict(dict)
    for signature in _SIGNATURES.split(")")[:-1]:
        name, _, roles = signature.strip().partition("(")
        functions[name][len(roles.split())] = roles.split()
    for count, names in _MATH.items():
        for name in names.split():
            functions[f"Math.{name}"][count] = ["any"] * count
    return dict(functions)


# For each function and each number of arguments that it takes, what those arguments name.
FUNCTIONS = _list_functions()
