# rules.pdf, rules.docx and rules.html are one invented rulebook, as LibreOffice Writer saved it.
format: 1
id: bridgehead
name: The Bridgehead
sides: [Blue, Red]
nations:
  Westmark: {side: Blue, color: "#7f9cc4"}
  Ostland: {side: Red, color: "#cf7a64"}
factors: [attack, defense, move]
terrain: {file: rules.pdf, sheet: Terrain Effects Chart}
features: {file: rules.pdf, sheet: Terrain Effects Chart}
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0806, orientation: flat, shifted: even}
    hexes: hexes.csv
    hexsides: hexsides.csv
    unlisted: clear
combat:
  table: {file: rules.pdf, sheet: Combat Results Table}
tables:
  Rainfall: {file: rules.pdf, sheet: Weather Table}
calendar: {turns: 6}
units: {file: rules.pdf, sheet: Order of Battle}
scenarios:
  The Bridgehead:
    setup:
      - {file: rules.pdf, sheet: Set-up}
      - {file: rules.pdf, sheet: Reinforcements}
