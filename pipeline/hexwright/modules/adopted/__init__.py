"""What a maker changed in VASSAL's editor, kept as text in the game's folder and applied by every build."""

FOLDER = "adopted"
CHANGES_FILE = f"{FOLDER}/changes.yaml"
