"""The files that hold game records: reading them as people type them, and writing safely."""
