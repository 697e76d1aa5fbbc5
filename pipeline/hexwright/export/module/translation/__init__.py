"""A rule's typed tree as an expression of the engine's: exactly, or not at all.

    reading = EngineReading(builder)
    translator = Translator(reading)
    value = translator.translate(tree, Scope(subject=fix("Hungary")))  # may raise Untranslatable
    code = as_number(value).top.code

`translator.list_tallies(code)` then gives the global properties that must be set before that code runs.
`publish` makes any code fit for the module.

A piece learns of itself through `reading.pieces`. Its `location` is a Choice, so `location.map(...)` tells
anything that Python knows of the place, and `write_integer` or `write_test` turns that into code.
"""
