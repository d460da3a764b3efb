"""The move path for one socket: judge, commit, and only then acknowledge and push."""

from game.queries.runs import read_run
from game.racing.moves import Advance, Claim, Run, Untimely, Verdict, judge
from game.realtime import frames
from game.realtime.feed import Feed, Listener
from game.realtime.runtime import Runtime
from game.services.moves import commit_finish


class Mover:
    def __init__(self, runtime: Runtime, code: str, feed: Feed, listener: Listener) -> None:
        self._runtime = runtime
        self._code = code
        self._feed = feed
        self._listener = listener
        # The attempt as last committed or read. Another tab or the room may have changed it since.
        self._run: Run | None = None

    async def play(self, claims: list[Claim]) -> None:
        """Play moves that all name the same attempt."""
        verdict = self._judge_from_memory(claims) or await self._judge_afresh(claims)
        while verdict.advance and not await self._commit(verdict.advance):
            verdict = await self._judge_afresh(claims)

        attempt_id, outbox = claims[0].attempt_id, self._listener.outbox
        if verdict.acknowledged:
            outbox.send(self._feed.ack(attempt_id, verdict.acknowledged))
        for seq, reason in verdict.rejected:
            outbox.send(frames.encode("reject", attempt=attempt_id, seq=seq, code=reason.value))

    def _judge_from_memory(self, claims: list[Claim]) -> Verdict | None:
        """Memory may accept a move, as the write is guarded, but may not refuse one."""
        if not self._run or self._run.attempt_id != claims[0].attempt_id:
            self._run = self._feed.run_of(self._listener.player_id, claims[0].attempt_id)
        if not self._run:
            return None
        verdict = judge(self._run, claims, {})
        return None if verdict.rejected else verdict

    async def _judge_afresh(self, claims: list[Claim]) -> Verdict:
        player_id, attempt_id = self._listener.player_id, claims[0].attempt_id
        seqs = [claim.seq for claim in claims]
        found = None
        if player_id:
            found = await self._runtime.reads.run(read_run, self._code, player_id, attempt_id, seqs)
        if not found:
            return Verdict(None, None, tuple((seq, Untimely.NOT_YOURS) for seq in seqs))
        self._run, committed = found
        self._feed.learn_board(attempt_id, self._run.board)
        return judge(self._run, claims, committed)

    async def _commit(self, advance: Advance) -> bool:
        assert self._run
        assert self._listener.player_id
        if advance.solved_at is None:
            held = await self._runtime.journal.commit(advance)
        else:
            player_id = self._listener.player_id
            held = await self._runtime.rooms.run(commit_finish, self._code, player_id, advance)
        if held:
            self._run = self._run.after(advance)
            self._feed.show_board(advance.attempt_id, advance.board, self._listener)
        return held
