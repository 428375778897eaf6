"""Live play, as a state machine: `observe` a frame, `step` to the next state, and act."""
