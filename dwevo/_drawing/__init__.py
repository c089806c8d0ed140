"""matplotlib, loaded on use. It is given plain numbers and knows nothing about dice."""
