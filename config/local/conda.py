"""Installs one conda-forge package. Run as a script: `conda.py SPEC PREFIX`."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="download-", dir=prefix.parent) as scratch:
        records = await rattler.solve(
            ["conda-forge"],
            [spec],
            gateway=rattler.Gateway(cache_dir=Path(scratch, "index")),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=Path(scratch, "packages"), show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
    # The library's threads can crash an interpreter that is shutting down around them.
    os._exit(0)
