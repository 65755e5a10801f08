"""Labelled texts, as corpora and labelling tools write them."""
