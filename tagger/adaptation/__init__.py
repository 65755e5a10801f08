"""Corrections learned from users' labels, and the store that keeps them."""
