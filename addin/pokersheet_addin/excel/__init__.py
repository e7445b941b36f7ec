"""The add-in for Excel on Windows: building it, installing it, and the server that it starts."""
