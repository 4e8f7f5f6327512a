"""The `tatami` command. `main` lists its subcommands."""
