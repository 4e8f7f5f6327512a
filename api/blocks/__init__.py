"""The accounts that the caller wants nothing to do with."""
