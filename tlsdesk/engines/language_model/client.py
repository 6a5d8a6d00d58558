"""Ask a server through the chat API that llama.cpp and Ollama both offer."""

import json
import re
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import httpx
import truststore

from tlsdesk.domain.errors import ModelError
from tlsdesk.domain.language_models import LanguageModel
from tlsdesk.domain.progress import Progress
from tlsdesk.system.offline import require_network
from tlsdesk.system.waiting import wait_for

_TIMEOUT = httpx.Timeout(300, connect=5)
_MOST_TOKENS = 256
_MOST_BYTES = 2**20
_LONGEST_REASON = 200
_THOUGHTS = re.compile(r"\s*<think>.*?</think>", re.DOTALL)
# Servers read <|im_end|> or [INST] in a message as the end of it, and a turn of someone else's.
_TURN_MARKS = re.compile(r"[<>]|\[(?=/?[A-Z_]{4,}\])")
_HARMLESS = {"<": "‹", ">": "›", "[": "[ "}


def served_models(server: LanguageModel, progress: Progress) -> list[str]:
    with _understood(server):
        listed = _request(server, "models", None, partial(progress, "Asking for models", 0, 0))
        return [str(each["id"]) for each in listed["data"] or ()]


def ask(server: LanguageModel, task: str, material: str, meanwhile: Callable[[], None]) -> str:
    """One line; nothing if the model ran on. Only `task` may instruct it, and it gets no tools."""
    quoted = _TURN_MARKS.sub(lambda mark: _HARMLESS[mark[0]], material)
    body = {
        "model": server.model,
        "messages": [{"role": "system", "content": task}, {"role": "user", "content": quoted}],
        "temperature": 0,
        "max_tokens": _MOST_TOKENS,
        "stream": False,
        "chat_template_kwargs": {"enable_thinking": False},
    }
    with _understood(server):
        answer = _request(server, "chat/completions", body, meanwhile)["choices"][0]
        text = _THOUGHTS.sub("", answer["message"]["content"] or "", count=1)
        if answer.get("finish_reason") == "length":
            return ""
    return " ".join(text.encode(errors="replace").decode().replace("\0", "").split())


@contextmanager
def _understood(server: LanguageModel) -> Iterator[None]:
    try:
        yield
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        raise ModelError(
            f"No language model answers at {server.address}; start its server ({error})"
        ) from error
    except httpx.RequestError as error:
        raise ModelError(f"The language model at {server.address} stopped answering") from error
    except (httpx.InvalidURL, ValueError, LookupError, TypeError, RecursionError) as error:
        raise ModelError(f"{server.address} does not answer as llama.cpp or Ollama does") from error


def _request(server: LanguageModel, path: str, body: object, meanwhile: Callable[[], None]) -> Any:
    url = f"{server.url}/{path}"
    server.check_consent()
    if not server.is_local:
        require_network()
    # No proxy and no redirect: either would carry the articles somewhere else.
    with httpx.Client(
        timeout=_TIMEOUT, trust_env=False, verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    ) as http:
        status, content = wait_for(partial(_exchange, http, url, body), meanwhile)
    if status != httpx.codes.OK:
        reason = " ".join(content[:_LONGEST_REASON].decode(errors="replace").split())
        raise ModelError(f"The language model's server answered {status} {reason}".strip())
    return json.loads(content)


def _exchange(http: httpx.Client, url: str, body: object) -> tuple[int, bytes]:
    content = bytearray()
    with http.stream("POST" if body else "GET", url, json=body) as response:
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > _MOST_BYTES:
                raise ModelError("The language model's answer is over the limit of 1 MB")
    return response.status_code, bytes(content)
