"""The aids that judge a position in play: the rules, the victory points, and nations' statuses."""
