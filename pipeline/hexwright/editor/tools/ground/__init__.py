"""What the tab Ground asks and changes."""
