"""Make the map from Natural Earth's 1:50m countries (public domain), as world-atlas carries them.

npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
python packaging/build_map.py package/countries-50m.json
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

TARGET = Path(__file__).resolve().parents[1] / "resources" / "map" / "countries.npz"
STEPS_A_DEGREE = 100


def outlines(topology: dict[str, Any]) -> Iterator[np.ndarray]:
    """In degrees. One that crosses the date line runs on past 180°."""
    scale, origin = (topology["transform"][part] for part in ("scale", "translate"))
    arcs = [np.cumsum(arc, axis=0) * scale + origin for arc in topology["arcs"]]
    for country in topology["objects"]["countries"]["geometries"]:
        polygons = country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]
        for outer, *_holes in polygons:  # A hole is another country, with an outline of its own.
            ring = np.concatenate([arcs[n] if n >= 0 else arcs[~n][::-1] for n in outer])
            ring[:, 0] = np.unwrap(ring[:, 0], period=360)
            if ring[:, 1].max() > -60:  # Antarctica's goes round the pole, and never closes.
                yield ring


def main() -> None:
    found = outlines(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
    # The largest first, so that none is drawn over an enclave.
    rings = sorted(found, key=lambda ring: -np.ptp(ring, axis=0).prod())
    points = np.rint(np.concatenate(rings) * STEPS_A_DEGREE).astype(np.int32)
    steps = np.diff(points, axis=0, prepend=0).T.copy()
    np.savez_compressed(TARGET, steps=steps, lengths=list(map(len, rings)), scale=STEPS_A_DEGREE)
    print(f"{len(rings):,} outlines, {len(points):,} points, {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
