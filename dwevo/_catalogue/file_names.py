"""The names of the four files in a catalogue's folder."""

PARQUET = "dwevo.parquet"
CSV = "dwevo.csv"
JSON = "dwevo.json"
DESCRIPTOR = "datapackage.json"

TABLES = (PARQUET, CSV, JSON)  # Those that hold the dice.
