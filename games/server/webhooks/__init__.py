"""The outbox, which sends to any destination with retries, and the webhooks that programs subscribe."""
