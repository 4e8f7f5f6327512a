"""What every game is made of: the protocol, chance, piles and the step loop."""
