"""The model: its bundle, training, decoding, names and adaptation."""
