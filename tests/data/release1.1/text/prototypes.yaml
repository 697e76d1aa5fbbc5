# yaml-language-server: $schema=bookkeeping/schema.json
Game Piece Prototype Definitions:
  contains:
    - include: prototypes/unit.yaml
