"""From a reading and its solution to an overlay, an animation or a debug picture."""
