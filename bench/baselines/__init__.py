"""The servers that ours is compared with. They speak its frames for moves, and no others."""
