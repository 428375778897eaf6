"""An Android phone, through adb alone."""
