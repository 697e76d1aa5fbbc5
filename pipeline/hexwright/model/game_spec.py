"""game.yaml."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from hexwright.files import is_reserved
from hexwright.findings import Severity
from hexwright.limits import TURNS
from hexwright.model.aids import AidsSpec
from hexwright.model.base import Spec
from hexwright.model.buttons import ButtonSpec
from hexwright.model.calendar import check_length
from hexwright.model.cited import Citing, OrFile
from hexwright.model.cups import CupSpec
from hexwright.model.map_spec import FeatureSpec, MapSpec, Terrains
from hexwright.model.movement_spec import MovementSpec
from hexwright.model.piece_spec import PieceTypeSpec
from hexwright.model.play_spec import DiceSpec, KeysSpec, SeatSpec
from hexwright.model.printed_spec import BoxSpec, PrintedSpec, PrintedTrackSpec, WaitingPlaces
from hexwright.model.region_spec import RegionSpec
from hexwright.model.table_spec import FileSpec, TableSpec
from hexwright.model.values import ByName, Color, Many, Moment, Name, Prose, Whole, lower

FORMAT = 1
# The keys that RulesSpec reads.
RULE_KEYS = (
    "terms",
    "rules",
    "tables",
    "statuses",
    "income",
    "withdrawals",
    "budgets",
    "examples",
    "combat",
    "victory",
)


def _file_name(text: str) -> str:
    if not re.fullmatch(r"\w[-\w.]{0,79}", text) or text.endswith("."):
        raise ValueError("names the output files, so it can hold only letters, digits, '-', '_' and '.'")
    if is_reserved(text):
        raise ValueError("is a name that Windows does not allow for a file")
    return text


def _key_by_type(value: Any) -> Any:
    """The names of factors by type of unit. A lone list is the default for all."""
    if not isinstance(value, dict):
        return {"default": value}
    return {lower(type): names for type, names in value.items()}


_NAMES = {"type": ["array", "string"], "items": {"type": "string"}}
FactorNames = Annotated[
    dict[Name, Many[Name]],
    BeforeValidator(_key_by_type),
    WithJsonSchema({"anyOf": [_NAMES, {"type": "object", "additionalProperties": _NAMES}]}),
]


class NationSpec(Spec):
    """A nation. Its Home Territory is the hexes that name it."""

    side: Name | None = None
    """Leave it out for a neutral."""
    color: Color | None = None
    ceded: Many[Name] = ()
    """Regions that it once held. They join its Rightful Territory."""
    claims: Many[Name] = ()
    """Regions that it could claim. They join its Rightful Territory."""
    eliminated_to: Name | None = None
    """The box to which its eliminated units go."""


class CalendarSpec(Spec):
    """The game's turns and phases."""

    turns: Annotated[Whole, Field(ge=1, le=TURNS.most)] | None = None
    names: Annotated[tuple[Name, ...], Field(max_length=TURNS.most)] = ()
    """A name for each turn."""
    start: Moment | None = None
    """The date of turn 1, and its time if it has one: 1915-05-09 06:00."""
    length: Annotated[str, BeforeValidator(lower), AfterValidator(check_length)] | None = None
    """How long a turn is: 20 minutes, 2 hours, 4 days, 1 week, half month, 3 months."""
    phases: tuple[Name, ...] = ()
    """By default, one for each side."""
    printed: PrintedSpec | None = None
    """Where the turn record is printed on a map."""
    clear: dict[Name, Many[Name]] = {}
    """What the module clears as a phase, `each phase` or `each turn` begins: moved, battles, conditions."""


class DeckSpec(Spec):
    """A deck of cards."""

    shorthand = "cards"

    cards: Many[TableSpec] = ()
    """Tables of id, name, text, image and count."""
    back: Name | None = None
    """The picture on the cards' backs."""
    color: Color | None = None


class StackingSpec(Citing):
    """The stacking limit."""

    shorthand = "max"

    max: Annotated[Whole, Field(ge=1)]


class TrackSpec(Citing):
    """A number that players keep count of."""

    shorthand = "start"

    start: Whole = 0
    min: Annotated[Whole, Field(ge=-1_000_000)] = 0
    max: Annotated[Whole, Field(le=1_000_000)] = 999
    printed: PrintedTrackSpec | None = None
    """Where it is printed on a map, or the name of a track whose cells it shares."""

    @property
    def most(self) -> int:
        """Its `max`. Where that is left out, it is the most that its digits or its listed cells can show."""
        if "max" in self.model_fields_set or self.printed is None:
            return self.max
        if self.printed.digits > 1:
            return int("9" * self.printed.digits)
        return self.min + len(self.printed.cells) - 1 if self.printed.cells else self.max


class ScenarioSpec(Spec):
    """A scenario."""

    shorthand = "setup"

    setup: Many[TableSpec] = ()
    """Tables of unit, hex, turn and state."""
    description: Prose | None = None
    start: Name | None = None
    """The turn or date on which it begins, if not turn 1."""
    end: Name | None = None
    """Its last turn, by number or date, if not the calendar's."""
    control: dict[Name, Many[Name]] = {}
    """For each side, the places, hexes and regions that it holds at start, besides its nations' ground."""
    sides: ByName[SeatSpec] = {}
    """Its players' sides, if not the game's: some of those, and others with the nations that they play."""
    sheets: Many[Name] = ()
    """The sheets in play, if not all."""
    at_start: bool = True
    """On a base module, whether a new scenario begins with its at-start stacks and decks."""
    game: Name | None = None
    """Which game of a series it belongs to, for layers that apply only to some."""
    options: Many[Name] = ()
    """Layers that are on. `no NAME` switches an erratum off."""
    may_use: Many[Name] = ()
    """Layers that its players may add, or `any`. It is checked with each combination of them."""
    tracks: dict[Name, Whole] = {}
    """Where tracks start, if not where the game's do."""
    statuses: dict[Name, dict[Name, Name]] = {}
    """For each status, the nations that start at another level than the rules give them."""


class BaseSpec(Spec):
    """An existing module to build on."""

    shorthand = "file"

    file: Name
    """The module, zipped or unpacked."""
    imported: Name | None = None
    """The record that `hexwright import` made of the tables."""
    extends: Name | None = None
    """If the base is an extension, the module that it extends, whose maps and pieces its set-ups use."""


class WaiverSpec(Spec):
    """Findings that are known and accepted."""

    check: Name
    reason: Name
    file: Name | None = None
    """Only in this file."""
    match: Name | None = None
    """Only where the message holds this text."""
    fingerprint: Name | None = None
    """Only the finding with this fingerprint."""


class GameSpec(Spec):
    """A Hexwright game."""

    format: Annotated[Whole, Field(ge=FORMAT, le=FORMAT)]
    """The version of this file's format."""
    id: Annotated[str, AfterValidator(_file_name)]
    """Names the output files."""
    name: Name
    version: Name = "0.1"
    description: Prose | None = None
    cover: Name | None = None
    """The picture that players see as the module opens. One is drawn if there is none."""
    include: Many[Name] = ()
    """YAML files whose keys are merged into this one's."""
    base: BaseSpec | None = None
    sides: Many[Name] = ()
    solo: bool = True
    """Whether the module offers the side Solo, which sees and moves everything."""
    nations: dict[Name, NationSpec] = {}
    factors: FactorNames = {}
    """What the figures on a unit's face are, from the left. Types of unit may have lists of their own."""
    terrain: Terrains = {}
    features: Annotated[dict[Name, FeatureSpec], OrFile()] = {}
    maps: dict[Name, MapSpec] = {}
    regions: dict[Name, RegionSpec] = {}
    boxes: dict[Name, BoxSpec] = {}
    reinforcements: WaitingPlaces = {}
    """Where units wait for their turn: a box, or `turn record`. It may be given for each side or nation."""
    piece_types: dict[Name, PieceTypeSpec] = {}
    """Kinds of piece, and how each behaves. An entry for counter, block or marker adds to that type."""
    drawing_order: Many[Name] = ()
    """The drawing layers of the piece types, from the bottom."""
    buttons: dict[Name, ButtonSpec] = {}
    """Toolbar buttons that give a command to many pieces, by their text."""
    units: Many[TableSpec] = ()
    """Tables of counters, blocks and markers."""
    font: Many[Name] = ()
    """TrueType or OpenType files for all drawn text. Each letter comes from the first that has it."""
    counter_size: Annotated[Whole, Field(ge=24, le=400)] | None = None
    """The width of a counter in pixels. Units' own images are shrunk to it, if it is given."""
    stacking: StackingSpec | None = None
    """How many units may start in one hex."""
    movement: MovementSpec | None = None
    cups: dict[Name, CupSpec] = {}
    """Cups of chits, each with the units or markers that it starts with."""
    decks: dict[Name, DeckSpec] = {}
    calendar: CalendarSpec = CalendarSpec.model_construct()
    dice: Many[DiceSpec] | None = None
    """By default, 1d6 and 2d6."""
    keys: KeysSpec = KeysSpec.model_construct()
    aids: AidsSpec = AidsSpec.model_construct()
    """Switches off the module's aids to play, one by one or with `no` all at once."""
    charts: dict[Name, TableSpec] = {}
    """Pictures or tables for the module's chart window."""
    documents: Many[FileSpec] = ()
    """Rulebooks, errata and FAQs."""
    tracks: dict[Name, TrackSpec] = {}
    # These stay as they were written until layers have patched them. GameFile has their types.
    terms: Any = None
    rules: Any = None
    tables: Any = None
    statuses: Any = None
    income: Any = None
    withdrawals: Any = None
    budgets: Any = None
    examples: Any = None
    combat: Any = None
    victory: Any = None
    layers: Any = None
    scenarios: dict[Name, ScenarioSpec] = {}
    waivers: tuple[WaiverSpec, ...] = ()
    baseline: Name | None = None
    """A file of findings that were there before, and stop nothing."""
    severity: dict[Name, Annotated[Severity | Literal["off"], BeforeValidator(lower)]] = {}
    """Another severity for a check, by its id."""
