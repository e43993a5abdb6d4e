"""The mercenary company: a career of contracts, with a debt to clear."""
