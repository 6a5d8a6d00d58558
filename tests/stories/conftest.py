from tests.gui.conftest import analyst

__all__ = ["analyst"]
