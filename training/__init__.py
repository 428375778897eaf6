"""Makes the reader's weights from rendered pictures alone. Not installed. See docs/vision.md."""
