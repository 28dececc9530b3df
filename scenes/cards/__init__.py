"""Cards on screen: faces, sprites, piles, the animator, and the layout that each game fills in."""
