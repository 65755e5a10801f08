"""Which names are mentioned most, and which are rising."""
