"""Text to tokens to CRF attributes."""
