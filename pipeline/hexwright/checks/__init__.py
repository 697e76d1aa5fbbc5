"""Games, documents and modules into findings."""
