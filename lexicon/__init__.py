"""Offline builders of a bundle and its tables."""
