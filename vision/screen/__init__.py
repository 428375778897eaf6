"""What playing asks of frames: did it change, and where is this button."""
