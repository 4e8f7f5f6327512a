"""The bots that the caller owns."""
