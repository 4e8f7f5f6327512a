"""A played game judged: what each decision lost, what each draw brought, and who was winning."""
