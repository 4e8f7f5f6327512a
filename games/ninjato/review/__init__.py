"""What reviews a match of Ninjato."""
