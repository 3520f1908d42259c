"""Study: choosing a board, correcting and editing it, and asking the solver about it."""
