"""What gets said: numbers, formulas and sentences."""
