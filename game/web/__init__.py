"""The pages, and what they share with the API: identity, addresses and rate limits."""
