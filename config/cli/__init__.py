"""The `tatami` command. Each module beside `main` is the subcommand of that name."""
