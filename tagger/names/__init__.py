"""One name for each entity, in Arabic, English and French."""
