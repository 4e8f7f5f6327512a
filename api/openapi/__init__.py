"""The OpenAPI document, and the interactive reference that shows it."""
