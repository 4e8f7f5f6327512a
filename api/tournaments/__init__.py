"""Round robins, knockouts and Swiss tournaments, for people and bots."""
