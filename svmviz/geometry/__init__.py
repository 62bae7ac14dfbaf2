"""What gets drawn, as arrays."""
