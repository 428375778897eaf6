"""A part of this computer's screen, and its mouse."""
