"""Pure mathematics: no files, no cells. Internal; the public interface is the `pokersheet` package."""
