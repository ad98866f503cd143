"""The program on a real pseudo-terminal."""
import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time

from tests.harness import ENTAIL

PATIENCE = 30

# Only infinite worlds satisfy it, so `Less(A, B)` is never settled.
ENDLESS = """∀x ¬Less(x, x)
∀x Less(x, Next(x))
∀x, y, z Less(x, y) ∧ Less(y, z) ⇒ Less(x, z)
∀x, y Less(x, y) ⇒ Less(x, Mid(x, y)) ∧ Less(Mid(x, y), y)
"""


class Terminal:
    def __init__(self, home, *arguments, **variables):
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 100, 0, 0))
        self.process = subprocess.Popen(
            [ENTAIL, *arguments], stdin=slave, stdout=slave, stderr=slave, cwd=home, start_new_session=True,
            env={"HOME": str(home), "TERM": "xterm", **variables},
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(slave)
        self.unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def until(self, pattern):
        """What is shown up to the end of `pattern`."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern.encode(), self.unread)):
            try:
                if not select.select([self.master], [], [], max(deadline - time.monotonic(), 0))[0]:
                    raise TimeoutError
                self.unread += os.read(self.master, 65536)
            except OSError as error:
                raise AssertionError(f"no {pattern!r} in {self.unread.decode(errors='replace')!r}") from error
        shown, self.unread = self.unread[:found.end()], self.unread[found.end():]
        return shown.decode()

    def type(self, keys):
        os.write(self.master, keys.encode())

    def ready(self, prompt="entail> "):
        """Waits for the prompt, and for the editor to take the keyboard."""
        shown = self.until(re.escape(prompt))
        while termios.tcgetattr(self.master)[3] & termios.ICANON and self.process.poll() is None:
            time.sleep(0.002)
        return shown

    def enter(self, keys, prompt="entail> "):
        """Types a line, and gives what follows its echo."""
        self.type(keys + "\n")
        self.until("\n")
        return self.ready(prompt)

    def status(self):
        return self.process.wait(PATIENCE)
