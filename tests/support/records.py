"""What a real server has stored, and ways to move its deadlines."""


def stored_moves(server, attempt_id):
    """An attempt's moves, which must be numbered from 1 without a gap."""
    rows = server.sql(
        "SELECT seq, move FROM game_move WHERE attempt_id = ? ORDER BY seq", attempt_id
    )
    assert [seq for seq, _ in rows] == list(range(1, len(rows) + 1))
    return [move for _, move in rows]


def bring_forward(server, code, deadline):
    """Make one of a room's stored deadlines due: "host_until", "rematch_at" or "ends_at"."""
    if deadline == "ends_at":
        race = "SELECT race_id FROM game_room WHERE code = ?"
        server.sql(f"UPDATE game_race SET ends_at = starts_at WHERE id = ({race})", code)
    else:
        server.sql(f"UPDATE game_room SET {deadline} = 1 WHERE code = ?", code)
    server.sql("UPDATE game_room SET wakes_at = 1 WHERE code = ?", code)
