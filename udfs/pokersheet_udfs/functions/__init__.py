"""The families of functions. Each module has a tuple `FORMULAS`, with every name written out in full."""
