# yaml-language-server: $schema=../bookkeeping/schema.json
Prototype Definition:
  name: Unit
  traits:
    - Basic Piece
    - Marker: {Layer: Units, Size: 2}
    - Area Of Effect: {map_shading: Fog}
    - Calculated Property: {name: Double, expression: '{Size * 2}'}
    - Set Global Property: {name: Points, commands: [{key: score, add: 1}]}
    - Trigger Action: {key: Ctrl+T, filter: '{Size > 1}', send_keys: [score]}
    - Place Marker:
        text: Dig
        key: Ctrl+G
        gpid: 3
        from_palette:
          - Game Piece Palette: Pieces
          - Single Piece: Fort
    - Return To Deck: {text: Discard, key: Ctrl+D, deck: Events}
    - Send To Location: {text: Kill, key: Ctrl+K, map: Main, zone: Dead}
    - Layer: {name: Hits, images: ['', back.png], follow_expression: Size}
    - Layer: {name: Step, increase_text: Flip, increase_key: Ctrl+F, images: ['', back.png]}
    - Mask: {text: Mask, key: Ctrl+M, image: back.png, access: [Red]}
    - Report Action: {keys: [Ctrl+F], format: $location$ flips}
