"""The websocket side: what a socket says, what is committed, and who hears of it."""
