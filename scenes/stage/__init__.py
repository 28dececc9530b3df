"""What moves and sounds on a table: card art, sprites, tweens, layouts and audio."""
