"""Files to tables to measurements and advice. Internal; the public interface is `pokersheet`."""
