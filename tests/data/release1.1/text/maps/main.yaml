# yaml-language-server: $schema=../bookkeeping/schema.json
Map Window:
  mapName: Main
  contains:
    - Map Boards:
        contains:
          - include: main/land.yaml
    - Piece Mover
    - Key Bufferer
    - Menu Displayer
    - Map Shading: {name: Fog}
    - Game Piece Layers: {layerOrder: [Forts, Units], property: Layer}
    - Deck: {name: Events, x: 350, y: 200}
    - At-Start Stack:
        name: Start
        location: 0202
        owningBoard: Land
        useGridLocation: true
        contains:
          - Single Piece:
              entryName: Guards
              gpid: 1
              traits:
                - Basic Piece: {name: Guards, image: front.png}
                - Prototype: Unit
