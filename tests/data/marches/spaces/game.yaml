format: 1
id: marches
name: The Marches, by Areas
include: ../common.yaml
stacking: 3
maps:
  Mainland: {spaces: spaces.csv, links: links.csv, places: places.csv}
  Isle:
    grid: {top_left: 0101, bottom_right: 0303, orientation: pointy, shifted: odd}
    hexes: hexes.csv
regions:
  Disputed: {union: [{hexes: Ford}, {hexes: Steppe, from: 4}], until: 9}
boxes:
  Camp: {map: Mainland, rect: [20, 440, 400, 120]}
