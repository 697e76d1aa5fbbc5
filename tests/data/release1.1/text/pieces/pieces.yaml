# yaml-language-server: $schema=../bookkeeping/schema.json
Game Piece Palette:
  name: Pieces
  contains:
    - Single Piece:
        entryName: Fort
        gpid: 2
        traits:
          - Basic Piece: {name: Fort, image: front.png}
