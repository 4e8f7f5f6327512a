"""Destinations and their deliveries, and the webhooks that programs subscribe."""
