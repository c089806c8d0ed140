"""What people type: dice expressions such as 4d6kh3, and lists of dice such as "A, Z"."""
