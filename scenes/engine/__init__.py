"""What every scene is built from: the stack, canvas, widgets, input devices, audio and Tiled maps."""
