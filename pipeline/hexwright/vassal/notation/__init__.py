"""The readable syntax of a trait, both ways: `- Text Label: {text: Name it, key: Ctrl+I, font_size: 12}`.

`traits` has the writer and the reader. A trait's fields, as VASSAL writes them, are first split into slots
that each hold one thing (`packings`). Each slot is then shown in its form (`forms`), under its public name
(`layouts`). What only the very same bytes need is noted apart, under `exact` (`exactness`).
"""
