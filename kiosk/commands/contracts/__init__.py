"""Internal: characters, their Contracts, Reckonings and Deals."""
