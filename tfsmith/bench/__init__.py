"""Times libraries on one model, side by side."""
