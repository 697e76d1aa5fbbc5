"""The properties that VASSAL 3.7 itself gives to expressions and formats."""

import re

_OF_PIECES = """
    BasicName PieceName LocalizedBasicName LocalizedPieceName PieceId PieceUID UniqueID CloneID ParentID
    CurrentMap CurrentBoard CurrentZone CurrentX CurrentY LocationName DeckName DeckPosition
    StackPos StackSize OldMap OldBoard OldZone OldX OldY OldLocationName OldDeckName ClickedX ClickedY
    Selected Moved MaybeMoved NoStack Immobile IgnoreGrid baseIgnoreGrid cannotMove
    Obscured ObscuredToOthers ObscuredPreDraw Invisible InvisibleToOthers InvisibleDisableAutoReportMoves
    hiddenBy Restricted RestrictedMovement backMap backPoint visibleState ppScale
    AttachName AttachList AttachCount LocationOfCommand ZoneOfCommand BoardOfCommand MapOfCommand
    MatName MatID MatContents MatNumCargo IsCargo
    CurrentMat CurrentMatID CurrentMatBasicName CurrentMatPieceName CurrentMatMap CurrentMatBoard
    CurrentMatZone CurrentMatLocationName CurrentMatX CurrentMatY CurrentMatOffsetX CurrentMatOffsetY
    OldMat OldMatID OldMatBasicName OldMatPieceName OldMatOffsetX OldMatOffsetY
"""
_OF_MODULES = """
    PlayerName PlayerSide PlayerId playerName playerSide playerId CurrentLanguage CurrentLanguageName
    ModuleName ModuleVersion ModuleDescription ModuleOther1 ModuleOther2 ModuleGameFileName
    VassalVersionCreated VassalVersionRunning DrawingMouseover DrawingMouseoverIndex UiPieceCount UiPieceIndex
"""
# Each of these has a value only in the formats of some components.
_OF_FORMATS = """
    location oldLocation previousLocation mapName oldMapName previousMap pieceName oldPieceName newPieceName
    menuCommand label message text name description gridLocation column row countPieces
    deckName commandName sentCount targetDeck
    result details rollDetails chartName summary nDice nSides plus addToTotal keepDice keepCount rawRolls
    numericalTotal numericalValue turn oldTurn newTurn value oldValue newValue propertyName propertyPrompt
    tabName FlareName FlareLocation FlareZone FlareMap
    FromLocation ToLocation Range AllLocationsChecked NumberOfLocationsChecked
"""
ENGINE_PROPERTIES = frozenset(f"{_OF_PIECES} {_OF_MODULES} {_OF_FORMATS}".split())
# Each die and turn level has a number, and an inventory or a stack viewer adds up any property.
_FAMILIES = re.compile(r"(?:result|count|rawCount|level|CurrentMatProp)\d*|(?:sum|sumProperties|count)[_(].*")


def is_engine_property(name: str) -> bool:
    return name in ENGINE_PROPERTIES or bool(_FAMILIES.fullmatch(name))
