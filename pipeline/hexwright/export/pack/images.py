"""The images that go beside a pack. They are those of the module, made by the same code."""

from lxml import etree

from hexwright.art.font import use_fonts
from hexwright.export.module.builder import ModuleBuilder
from hexwright.export.module.cards import measure_cards
from hexwright.export.module.map_windows import add_map_picture
from hexwright.export.module.names import slugify
from hexwright.export.module.pieces.cards import add_card_back, add_card_face
from hexwright.export.module.pieces.faces import add_faces
from hexwright.export.pack.records import Record
from hexwright.files import find_cache_folder
from hexwright.findings import CallError
from hexwright.model.game import Game


def gather_pack_images(game: Game, folder: str) -> tuple[Record, dict[str, bytes]]:
    """The pack's `images`, and the content of each by its path, which begins with `folder`."""
    if game.base:
        raise CallError(
            "--images is not for a game on a base module; `export text` gives that module's images"
        )
    with use_fonts(game.fonts):
        builder = ModuleBuilder(game, etree.Element("module"), find_cache_folder())
        record = _add_images(builder, folder)
        files = builder.render_files(lambda *_: None)
    return record, {f"{folder}/{path.removeprefix('images/')}": image for path, image in files.items()}


def _add_images(builder: ModuleBuilder, folder: str) -> Record:
    def locate(name: str) -> str:
        return f"{folder}/{name}"

    game = builder.game
    cards, backs = {}, {}
    for deck in game.decks:
        size = measure_cards(deck)
        cards[deck.name] = {card.id: locate(add_card_face(builder, deck, card, size)) for card in deck.cards}
        backs[deck.name] = locate(add_card_back(builder, deck, size))
    charts = {}
    for chart in game.charts:
        if chart.picture:
            charts[chart.name] = locate(builder.embed(f"chart-{slugify(chart.name)}", chart.picture))
    return {
        "maps": {name: locate(add_map_picture(builder, map)) for name, map in game.maps.items()},
        "units": {id: list(map(locate, add_faces(builder, unit))) for id, unit in game.units.items()},
        "cards": cards,
        "card_backs": backs,
        "charts": charts,
    }
