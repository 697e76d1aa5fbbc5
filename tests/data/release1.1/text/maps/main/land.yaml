# yaml-language-server: $schema=../../bookkeeping/schema.json
Board:
  name: Land
  image: map.png
  contains:
    - Multi-zoned Grid:
        contains:
          - Hex Grid:
              dx: 60
              dy: 70
              x0: 40
              y0: 40
              contains:
                - Hex Grid Numbering: {stagger: false}
          - Zone: {name: Dead, path: '300,0;400,0;400,99;300,99'}
