"""Par, the shortest way through a board, and the places where a player took a longer one."""
