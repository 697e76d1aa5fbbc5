format: 1
id: marches
name: The Marches
include: ../common.yaml
maps:
  Main:
    grid: {top_left: 0101, bottom_right: 0706, orientation: flat, shifted: even}
    hexes: hexes.csv
    places: places.csv
    hexsides: rivers.csv
regions:
  Disputed: {union: [{hexes: 0401-0402}, {hexes: 0501-0503, from: 4}], until: 9}
