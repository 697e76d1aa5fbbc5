"""How a built module records what its pieces are, so that a saved game can be read back."""

UNIT_ID, CARD_ID = "UnitId", "CardId"
# A counter's step, from 1 at full strength, and the name of a block's rotation. A counter's layer of images
# follows it, so that Refresh Counters keeps the step when the images change.
STEP = "Step"
BLOCK_EDGES = 4
# A global property.
SCENARIO = "Scenario"
