"""Settings, process entry points and the `tatami` command."""
