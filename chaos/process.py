"""A child process that is started again when it ends, as an orchestrator would do."""

import asyncio
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from novaberg.local.process import TETHER


class Process:
    """Signals go through the handle of the child, so they cannot reach any other process."""

    def __init__(
        self, name: str, command: Sequence[str | Path], env: Mapping[str, str], logs: Path
    ) -> None:
        self.name, self._command, self._env = name, command, env
        self._log = logs / f"{name}.log"
        self._log.write_bytes(b"")
        self._wanted = True
        self.crashes = 0
        """How often it ended without being killed."""
        self._child = self._spawn()

    @property
    def pid(self) -> int:
        return self._child.pid

    def revive(self) -> None:
        if self._wanted and self._child.poll() is not None:
            self.crashes += self._child.returncode != -signal.SIGKILL
            self._child.communicate()
            self._child = self._spawn()

    def stop(self) -> None:
        self._wanted = False
        self._child.kill()
        self._child.communicate()

    async def kill_for(self, seconds: float) -> None:
        self.stop()
        await asyncio.sleep(seconds)
        self._wanted = True
        self.revive()

    async def pause_for(self, seconds: float) -> None:
        self._child.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(seconds)
        finally:
            self._child.send_signal(signal.SIGCONT)

    def _spawn(self) -> subprocess.Popen[bytes]:
        with self._log.open("ab") as log:
            return subprocess.Popen(
                ["/bin/sh", "-c", TETHER, self.name, *self._command],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=self._env,
                cwd=Path(__file__).parent.parent,
                start_new_session=True,
            )
