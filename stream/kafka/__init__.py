"""The pipeline's stages on Kafka."""
