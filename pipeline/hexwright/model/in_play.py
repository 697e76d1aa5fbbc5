"""How a built module records what its pieces are, so that a saved game can be read back."""

UNIT_ID, CARD_ID = "UnitId", "CardId"
# A counter's step, from 1 at full strength, and the name of a block's rotation. A counter's layer of images
# follows it, so that Refresh Counters keeps the step when the images change.
STEP = "Step"
BLOCK_EDGES = 4
# A global property.
SCENARIO = "Scenario"
# The name of a counter's rotation. The engine gives its facing, from 1, as the second.
FACING, FACING_NUMBER = "Facing", "Facing_Facing"
# What a player has typed on a piece.
TEXT_LABEL = "TextLabel"
# What a tooltip says of a waiting reinforcement, in place of its name.
ENTRY_NOTE = "Entry_Note"
# The inventory's folder for a unit that has no side, in a game that has sides.
NEUTRAL_FOLDER = "Neutral_Folder"
# The layer in which a piece is drawn.
DRAWING_LAYER = "DrawingLayer"
# The Kind of the markers that a module puts on a battle.
BATTLE_KIND = "Battle"

# Properties that the engine or the module gives a meaning.
RESERVED_PROPERTIES = frozenset(
    """BasicName PieceName CurrentMap CurrentBoard CurrentZone CurrentX CurrentY LocationName DeckName
    OldMap OldBoard OldZone OldLocation OldX OldY Selected Moved Immobile Restricted Invisible Obscured
    ObscuredToOthers InvisibleToOthers NoStack IgnoreGrid Terrain Territory RightfulTerritory Place
    Whereabouts UnitId UniqueID Side Kind DeadPile Step Turn Phase Scenario Inner Outer snapshot visibleState
    backMap backPoint location PieceId DrawingLayer WayBack Relaying""".split()  # noqa: SIM905
)
_UNIT_PROPERTIES = ("Nation", "Type", "Size", "Class", "Factors", "Face", "Layer", FACING, TEXT_LABEL)


def is_built_in_property(name: str) -> bool:
    """Whether a built module gives the name a meaning of its own."""
    return name in RESERVED_PROPERTIES or name in _UNIT_PROPERTIES


def name_state_property(name: str) -> str:
    """The property that holds a condition or a number: `OutOfSupply`. A sign is spelt by its code.

    Saved games hold it, so it depends on nothing but the name, in any letter case.
    """
    spelt = ""
    for letter in "".join(word.capitalize() for word in name.split()):
        spelt += letter if letter.isalnum() else f"_{ord(letter):X}"
    if not spelt[0].isalpha() or is_built_in_property(spelt):
        return f"Unit{spelt}"
    return spelt
