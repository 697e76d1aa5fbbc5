# yaml-language-server: $schema=bookkeeping/schema.json
Module:
  name: Sample
  VassalVersion: 3.7.0
  nextPieceSlotId: 9
  version: 1
  contains:
    - Basic Command Encoder
    - include: components/definition-of-player-sides.yaml
    - include: components/global-properties.yaml
    - include: prototypes.yaml
    - Dice Button: {name: Die, text: Roll}
    - Toolbar Menu: {menuItems: [Roll], text: Dice}
    - include: maps/main.yaml
    - include: pieces/pieces.yaml
    - Pre-defined Setup: {name: June, file: june.vsav}
