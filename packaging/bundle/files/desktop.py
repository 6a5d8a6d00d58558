"""Add this bundle to the applications menu and the command path, for the present user."""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path


def exec_word(path: Path) -> str:
    """Escaped twice, as the Desktop Entry Specification says: as an argument, then as a string."""
    argument = re.sub(r'(["`$\\])', r"\\\1", str(path)).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n") + '"'


def places() -> tuple[Path, Path, Path]:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    return (
        Path.home() / ".local/bin/tlsdesk",
        data / "applications/tlsdesk.desktop",
        data / "icons/hicolor/scalable/apps/tlsdesk.svg",
    )


def is_from_a_bundle(command: Path) -> bool:
    """pip and pipx use the same name. A dead link is from a bundle that has since moved."""
    return command.is_symlink() and (
        not command.exists() or command.resolve().with_name("tlsdesk.desktop").is_file()
    )


def remove() -> None:
    command, entry, icon = places()
    for path in (entry, icon, *filter(is_from_a_bundle, [command])):
        path.unlink(missing_ok=True)


def install(bundle: Path) -> None:
    remove()
    command, entry, icon = places()
    for path in places():
        path.parent.mkdir(parents=True, exist_ok=True)
    template = (bundle / entry.name).read_text(encoding="utf-8")
    text = template.replace("Exec=tlsdesk", f"Exec={exec_word(bundle / 'tlsdesk')}")
    entry.write_text(text, encoding="utf-8")
    shutil.copyfile(bundle / icon.name, icon)
    print(f"tlsdesk is in the applications menu. It runs from {bundle}")
    if command.exists():
        print(f"{command} is another program's, and was left as it is.")
    else:
        command.symlink_to(bundle / "tlsdesk")
        print(f"The command is {command}")


def main() -> None:
    parser = argparse.ArgumentParser("install", description=__doc__)
    parser.add_argument("--remove", action="store_true", help="undo it; projects and models stay")
    try:
        if parser.parse_args().remove:
            remove()
            print("tlsdesk is out of the applications menu. Its folder can be deleted.")
        else:
            install(Path(__file__).resolve().parents[1])
    except OSError as error:
        sys.exit(f"install: {error.filename}: {error.strerror}")


if __name__ == "__main__":
    main()
