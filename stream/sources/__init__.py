"""Files, feeds and live services, read as posts."""
