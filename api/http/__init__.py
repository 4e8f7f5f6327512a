"""What every route shares: reading requests, lanes, errors, pages and headers."""
