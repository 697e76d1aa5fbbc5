# The Eastern Front on 22 June 1941. Illustrative and unofficial: see README.md.
# A game names this file under `include`, and gives the nations their sides.

nations:
  Germany: {color: "#8d9a94"}
  USSR: {color: "#c9573f"}
  Finland: {color: "#9cc3e4", ceded: [Ceded Karelia, Salla, Hanko], claims: [East Karelia]}
  Romania:
    color: "#e2bf4a"
    ceded: [Bessarabia, Northern Bukovina, Northern Transylvania, Southern Dobruja]
    claims: [Transnistria]
  Hungary: {color: "#6fa86b", claims: [Southern Transylvania, Banat]}
  Slovakia: {color: "#7d8fc9", ceded: [Southern Slovakia]}
  Bulgaria: {color: "#a9825a"}
  Croatia: {color: "#d58fa6"}
  Italy: {color: "#b4bd62"}
  Albania: {color: "#c98a5b"}
  Montenegro: {color: "#7fb8a8"}
  Serbia: {color: "#9d86b8"}
  Greece: {color: "#5f9fd0", ceded: [Western Thrace]}
  Turkey: {color: "#6fb0a0"}
  Iran: {color: "#b79ac4"}
  Sweden: {color: "#e6cf6a"}
  Norway: {color: "#b98aa8"}
  Denmark: {color: "#d99a8a"}

terrain:
  clear: {move: 1}
  steppe: {move: 1}
  desert: {move: {default: 1, motorized: 2}}
  forest: {move: {default: 1, motorized: 2}}
  taiga: {move: {default: 2, motorized: 3}}
  tundra: {move: {default: 2, motorized: 3}}
  marsh: {move: {default: 2, motorized: 4}}
  hills: {move: {default: 2, motorized: 2}}
  mountain: {move: {default: 3, motorized: 6}}
  city: {move: 1}
  sea: {passable: false}
  lake: {passable: false}

features:
  river: {kind: edge, move: {default: 0, motorized: 1}}
  major river: {kind: edge, move: {default: 1, motorized: 2}}
  strait: {kind: edge, move: {default: 3, motorized: 6}, zoc: false}
  railway: {kind: link, move: 1}
  arctic road: {kind: link, move: 3, style: track}

maps:
  Eastern Front:
    grid: {top_left: 0101, bottom_right: 8890, orientation: flat, shifted: even}
    missing: [0101-2517, 6501-8823]
    hex_size: 84
    projection:
      crs: +proj=lcc +lat_1=44 +lat_2=64 +lon_0=32 +ellps=WGS84
      km: 40
      origin: [-2.201, 66.935]
    hexes: hexes.csv
    unlisted: sea
    hexsides: [rivers.csv, railways.csv]
    places: places.csv
    links: links.csv
    captions: captions.csv
    credit: >-
      The Eastern Front on 22 June 1941. Illustrative and unofficial; it is not any publisher's map.
      Coasts, lakes, rivers and cities made with Natural Earth.

boxes:
  Narvik: {nation: Norway}
  Dortmund: {nation: Germany}
  Rome: {nation: Italy}
  Teheran: {nation: Iran}
  Siberia: {nation: USSR}

regions:
  # What Finland gave up in March 1940, and what it hoped for.
  Ceded Karelia:
    nation: USSR
    lonlat: [[27.4, 60.3], [29.9, 60.1], [30.6, 60.4], [32, 61.2], [32.5, 61.6], [32.9, 62.1], [32.7, 62.5],
             [31.5, 63], [27.4, 62]]
    except: Leningrad
  Salla:
    nation: USSR
    lonlat: [[29, 65.7], [30.2, 65.7], [30.8, 66.2], [31.1, 66.9], [30.7, 67.4], [29.9, 67.8], [28.5, 67]]
  Hanko: {hexes: [Hanko]}
  East Karelia:
    nation: USSR
    lonlat: [[32, 60.6], [33.5, 60.8], [35.4, 61.1], [35.6, 62.6], [36.2, 63.8], [35, 65.8], [32.5, 66.8],
             [29, 66.8], [29, 62]]
    except: [Ceded Karelia, Salla, Lodeinoye Pole]

  # What Romania gave up in the summer of 1940, and what it occupied in 1941.
  Bessarabia:
    nation: USSR
    lonlat: [[26.3, 48.1], [26.3, 48.6], [27.6, 48.5], [28.3, 48.2], [29.1, 47.9], [29.1, 47.3], [29.6, 46.8],
             [30.2, 46.4], [30.6, 46], [30, 45], [27.5, 45]]
    except: [Tiraspol, Odessa, Cernauti]
  Northern Bukovina:
    nation: USSR
    lonlat: [[24.8, 47.6], [25, 48.2], [25.6, 48.7], [26.3, 48.6], [26.3, 47.6]]
  Transnistria:
    nation: USSR
    lonlat: [[27.4, 48.4], [27.6, 49.1], [28.5, 49.1], [29.3, 48.6], [30.2, 48.1], [30.9, 48], [31.7, 47.3],
             [31.9, 46.5], [30.4, 46], [28, 47]]
    except: [Bessarabia, Nikolaev, Pervomaisk]
  Northern Transylvania:
    nation: Hungary
    lonlat: [[21.3, 46.5], [21.9, 47.3], [22.4, 47.8], [23, 48.05], [24.6, 47.95], [27, 47.5], [27, 45.3]]
  Southern Dobruja:
    nation: Bulgaria
    lonlat: [[26.3, 44.2], [26.6, 43.8], [27.3, 43.55], [28.1, 43.3], [29, 43.3], [29, 44.2]]

  # Hungary's gains and hopes.
  Southern Transylvania:
    nation: Romania
    lonlat: [[20, 46.2], [21.4, 44.7], [22.4, 44.7], [22.8, 45.3], [24.5, 45.55], [26.1, 45.45], [25, 47],
             [21, 47]]
  Banat: {nation: Serbia, lonlat: [[20, 46.3], [20.3, 45.1], [20.7, 44.8], [21.6, 44.7], [21.6, 46]]}
  Southern Slovakia:
    nation: Hungary
    lonlat: [[17.2, 48], [17.8, 47.75], [18.8, 47.8], [19.9, 48.15], [20.6, 48.5], [22.2, 48.4], [22.4, 49.2],
             [17, 49]]
  Ruthenia:
    nation: Hungary
    lonlat: [[22.2, 48.4], [23, 48.05], [24.6, 47.95], [25, 48.5], [22.4, 49.4]]

  # The Balkans before April 1941.
  Yugoslavia:
    union:
      - [Croatia, Serbia, Montenegro]
      - lonlat: [[13.8, 46.5], [15, 46.6], [16.2, 46.85], [16.9, 46.35], [18.3, 45.75], [19.6, 46.15],
                 [20.3, 46.1], [22.4, 44], [23, 43.2], [22.4, 42.4], [23, 41.7], [22.8, 41.2], [20.9, 40.85],
                 [20.5, 41.3], [20.5, 42.2], [19.7, 42.6], [19.3, 41.9], [16, 42.7], [14.5, 44.6], [14.5, 45.4]]
        nation: [Germany, Italy, Hungary, Bulgaria, Albania]
        except: Fiume
  Western Thrace:
    nation: Bulgaria
    lonlat: [[23, 41.35], [24.3, 41.55], [25.3, 41.25], [26.3, 41.35], [26.3, 40.3], [23, 40.3]]

  # Parts of Germany.
  East Prussia:
    nation: Germany
    lonlat: [[19, 54.4], [18.9, 53.6], [20.2, 53.15], [21.9, 53.45], [22.7, 53.9], [23, 55.2], [21, 56]]
  General Government:
    nation: Germany
    lonlat: [[19.5, 49.4], [19.6, 50.2], [19, 50.8], [19.8, 51.6], [19.8, 52.2], [21, 52.5], [21.9, 53],
             [24.5, 52.3], [24.5, 49]]
    except: Lodz

  # Parts of the USSR.
  Baltic States:
    nation: USSR
    lonlat: [[20.5, 55], [23.4, 53.95], [24.8, 54], [25.7, 54.3], [26.6, 55.6], [28.1, 56.1], [27.7, 57.3],
             [27.5, 58.8], [28.5, 59.05], [28.3, 59.8], [24, 59.7], [21, 59.3]]
  Byelorussia:
    nation: USSR
    lonlat: [[21.4, 53], [23.5, 51.55], [25.3, 51.9], [27.6, 51.55], [30.5, 51.3], [30.9, 52.05], [31.7, 52.1],
             [31.4, 53.1], [32.7, 53.4], [30.9, 54.7], [30.8, 55.7], [28.1, 56.1], [22, 55]]
    except: Baltic States
  Ukraine:
    nation: USSR
    lonlat: [[22, 49], [23, 52], [31.7, 52.1], [33.8, 52.35], [34.3, 51.3], [35.3, 51], [35.6, 50.4],
             [37.5, 50.35], [40.1, 49.6], [39.8, 47.85], [38.3, 47.5], [38.2, 46.9], [35, 45.9], [33.6, 45.95],
             [30, 45.8], [25, 47.5]]
    except: [Byelorussia, Bessarabia, Northern Bukovina, Crimea]
  Crimea:
    nation: USSR
    lonlat: [[32.2, 45.4], [33.6, 46], [35, 45.9], [36.6, 45.6], [36.5, 44.9], [33.5, 44.1]]
    except: Taman
  Caucasus:
    nation: USSR
    lonlat: [[36.6, 45.2], [38, 46.9], [40.2, 47.1], [43, 46.3], [47, 44.8], [51, 40.5], [49, 38], [40, 41]]
    except: [Crimea, Rostov]
