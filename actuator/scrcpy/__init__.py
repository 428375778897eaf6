"""An Android phone through the server of scrcpy: live video, and real touch."""
