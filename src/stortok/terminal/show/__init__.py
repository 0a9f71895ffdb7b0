"""What the terminal draws and tells."""
