"""Install conda-forge packages into a folder: conda_install.py FOLDER SPEC..."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def main(folder: Path, specs: list[str]) -> None:
    downloads = Path(os.environ["SOLASSAY_CACHE"]) / "conda-downloads"
    records = await solve(
        ["conda-forge"],
        specs,
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, folder, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
    # The solver's worker threads can outlive the interpreter and abort it on the way out.
    os._exit(0)
