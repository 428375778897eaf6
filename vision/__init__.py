"""All work on pixels: reading a board, drawing its solution, and watching a live screen."""
