"""Templates as code, and the routine that fills them. Internal."""
