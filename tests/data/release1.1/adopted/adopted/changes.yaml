# What was changed in VASSAL's editor. Every build makes these changes to what the tables give.
# Edit or delete any of them. `hexwright adopt` writes this file anew, and keeps your comments.
format: 1
modules: [c4e68bf09ac52e3471d65b86a32dcf470b462646ab14d233c4f60107224989d0]
changes:
- add: {Single Piece: {entryName: Mine, gpid: 2000000000, traits: [{Basic Piece: {name: Mine}}]}}
  in: 'Pieces > Sides > Blue > Arland [Scrollable List]'
  after: 'Pieces > Sides > Blue > Arland > Guards [Single Piece]'

- add: {Dice Button: {name: 3d6, hotkey: Ctrl+J, nDice: 3}}

- change: '[Game Piece Prototype Definitions] > Unit [Definition]'
  traits:
    - add: {Clone: {text: Copy, key: Ctrl+Y}}

- change: 'Main > [Map Boards] > Main > [Multi-zoned Grid] > forest - Korsk [Zone]'
  was:
    path: '322,156;352,208;322,260;352,312;322,364;352,416;322,468;352,520;412,520;442,468;502,468;532,520;592,520;622,468;592,416;622,364;592,312;622,260;592,208;622,156;592,104;532,104;502,52;442,52;412,104;352,104;322,156'
  now: {path: '1,1;90,1;90,90'}
