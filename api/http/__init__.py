"""What every route shares: reading requests, errors, pages, headers and the OpenAPI document."""
