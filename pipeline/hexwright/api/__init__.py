"""What the commands and the public functions do: read, resolve, check, export."""
