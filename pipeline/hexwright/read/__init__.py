"""Files into models, every value with its source line."""
