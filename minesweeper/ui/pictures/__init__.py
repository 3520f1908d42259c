"""Proofs and games as pictures to pass on, made of the pieces that the screens are made of."""
