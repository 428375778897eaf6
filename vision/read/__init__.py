"""From a picture to readings of its board. docs/vision.md follows a picture through the stages."""
