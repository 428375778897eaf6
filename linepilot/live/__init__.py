"""Live play: watch a device, draw what solves its board, check, and go on."""
