# yaml-language-server: $schema=game.schema.json
# Go on editing the base in VASSAL's editor, and change the tables as you wish: a build takes from the
# tables only what you have changed in them.
format: 1
id: tiny-hex
name: Tiny Hex
version: '1.0'
base: {file: base.vmod, imported: imported.json}
baseline: baseline.json
maps:
  Main Map:
    grid:
      top_left: '0100'
      bottom_right: 0906
      orientation: flat
      shifted: even
      anchors:
        '0100': ['40.0', '-30.0']
        0906: ['520.0', '390.0']
    missing: ['0100', '0206', '0300', '0406', '0500', '0606', '0700', 0806, 0900]
units: units.csv
scenarios:
  At start: {setup: setups/at-start.csv}
  Scenario 1: {setup: setups/scenario-1.csv}
