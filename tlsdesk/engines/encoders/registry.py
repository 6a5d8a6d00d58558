"""Find an encoder by its name."""

from functools import lru_cache

from tlsdesk.domain.errors import InputError, ModelError, TlsdeskError
from tlsdesk.domain.models import Model, ModelKind
from tlsdesk.engines.encoders import aligned_vectors, builtin
from tlsdesk.engines.encoders.protocol import Encoder
from tlsdesk.engines.encoders.sbert import HEAD_FILE, ConvertedEncoder, LibraryEncoder
from tlsdesk.engines.models.folder import own_models

RECOMMENDED = "distiluse"
RECOMMENDED_REPOSITORY = "sentence-transformers/distiluse-base-multilingual-cased-v2"


def _installed() -> dict[str, tuple[Model, ...]]:
    models = own_models()
    found: dict[str, tuple[Model, ...]] = {
        m.name: (m,) for m in models if m.kind == ModelKind.SBERT
    }
    if vectors := tuple(model for model in models if model.kind == ModelKind.VECTORS):
        found[aligned_vectors.NAME] = vectors
    return found


def encoder_names() -> list[str]:
    return [builtin.NAME, *_installed()]


def full_name(name: str) -> str:
    return (RECOMMENDED_REPOSITORY if name == RECOMMENDED else name).rpartition("/")[2]


def load_encoder(name: str) -> Encoder:
    if name == builtin.NAME:
        return builtin.builtin_encoder()
    models = _installed().get(full_name(name))
    if models is None:
        raise InputError(
            f"The encoder '{name}' is not installed; choose from {', '.join(encoder_names())}"
        )
    try:
        return _load(models)
    except TlsdeskError:
        raise
    except Exception as error:  # `tokenizers` raises a bare Exception for a missing file.
        cause = "was removed or is damaged; install it again"
        raise ModelError(f"The encoder {name} {cause} ({error})") from error


def unload_encoder() -> None:
    _load.cache_clear()


@lru_cache(maxsize=1)
def _load(models: tuple[Model, ...]) -> Encoder:
    model = models[0]
    if model.kind == ModelKind.VECTORS or model.folder is None:
        return aligned_vectors.AlignedVectors(models)
    kind = ConvertedEncoder if (model.folder / HEAD_FILE).exists() else LibraryEncoder
    return kind(model.folder, f"{model.name} {model.version}")
