"""What users run today. `python -m peers MODULE.FUNCTION ARGUMENT...` runs one, and prints JSON."""
