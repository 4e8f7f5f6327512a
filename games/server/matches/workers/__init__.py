"""AI turns and deadlines: finding those that are due, and doing them."""
