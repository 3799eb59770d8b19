"""The package's own messages, from the library's catalogue."""


def translate(message: str, **values: object) -> str:
    """In the user's language, with `values` in its braces."""
    from . import _library  # which imports the modules that call this

    translated: bytes = _library.translate(message.encode())
    return translated.decode().format(**values)
