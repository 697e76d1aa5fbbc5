"""The schemas: frozen, and free of I/O."""
