import sys
from pathlib import Path

# The recipe cannot be imported as `packaging.bundle`: that name is a library's.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
