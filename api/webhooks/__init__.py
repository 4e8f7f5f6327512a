"""The caller's webhooks and their deliveries."""
