"""What every scene is built from: the stack, canvas, tweens, particles, input devices, audio and Tiled maps."""
