"""Reading matches. What leaves this package has been through the outbound filter."""
