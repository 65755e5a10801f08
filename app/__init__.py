"""Jadwal finds the people, places and organisations in Arabic text."""
