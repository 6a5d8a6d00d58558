"""Time collecting from loopback: python -m tests.benchmarks.collecting DATA [HOSTS] [PAGES]"""

import gzip
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.ingest.web.stand_ins import Reply, Site
from tlsdesk.domain.errors import CancelledError
from tlsdesk.workspace import Workspace
from tlsdesk.workspace.web import CollectRequest


def serve(data, hosts, pages):
    """Their addresses."""
    os.environ["no_proxy"] = "*"
    bodies = [gzip.decompress(p.read_bytes()) for p in sorted((data / "pages").glob("*.html.gz"))]
    sites = [
        Site({f"/{n}": Reply(bodies[n % len(bodies)]) for n in range(host, pages, hosts)})
        for host in range(hosts)
    ]
    return tuple(site.url + path for site in sites for path in site.routes)


def seconds_to_cancel(project, urls, after):
    asked = time.monotonic() + after

    def progress(*_):
        if time.monotonic() > asked:
            raise CancelledError

    try:
        with Workspace(project, create=True) as workspace:
            workspace.collect(CollectRequest(urls=urls), "pages", progress=progress)
    except CancelledError:
        return time.monotonic() - asked
    raise SystemExit("It ended before the cancel")


def main(data, hosts="38", pages="760"):
    urls = serve(Path(data), int(hosts), int(pages))
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tlsdesk", "collect", f"{folder}/a.tlsdesk", "--urls", "-"]
        started = time.monotonic()
        subprocess.run(command, input="\n".join(urls), text=True, check=False)
        seconds = time.monotonic() - started
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"{seconds:.1f} s, {len(urls) / seconds:.1f} pages/s, largest process {peak:.0f} MB")
        waits = [seconds_to_cancel(f"{folder}/{n}.tlsdesk", urls, n) for n in (0.5, 1.5, 2.5)]
        print(f"A cancel took at most {max(waits):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
