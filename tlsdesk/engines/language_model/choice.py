"""Which one the analyst has chosen for this machine."""

from dataclasses import asdict

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.language_models import LanguageModel
from tlsdesk.system.settings import read_setting, write_setting

_SETTING = "language-model"


def language_model() -> LanguageModel | None:
    match read_setting(_SETTING):
        case {
            "address": str(address),
            "model": str(model),
            "translates": bool(translates),
            "may_leave_machine": bool(may_leave),
        }:
            return LanguageModel(address, model, translates, may_leave)
    return None


def required_model() -> LanguageModel:
    if (chosen := language_model()) is None:
        raise InputError(
            "No language model is set up. Choose one in Models, or run: tlsdesk models connect"
        )
    return chosen


def keep_model(chosen: LanguageModel | None) -> None:
    write_setting(_SETTING, chosen and asdict(chosen))
