"""`calc --batch` with a fault on request: a text argument names it. Run as a script."""

import io
import os
import sys
import time
from pathlib import Path

from pokersheet_udfs.batch import serve

has_died = Path(sys.argv[1])
for line in sys.stdin.buffer:
    if b"hang" in line:
        time.sleep(600)
    if b"babble" in line:
        print("a warning that is no answer", flush=True)
    if b"die always" in line or (b"die once" in line and not has_died.exists()):
        has_died.touch()
        os._exit(1)
    serve(io.BytesIO(line.replace(b'"die once"', b"3000")), sys.stdout.buffer)
