"""The best bids."""
