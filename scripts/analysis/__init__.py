"""What regenerates the tables and pictures of docs/analysis.md."""
