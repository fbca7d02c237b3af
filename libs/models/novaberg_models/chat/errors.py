"""How a model call fails. The messages go to logs, so they never quote a prompt or an answer."""


class ModelError(Exception):
    """A call to the language model gave no usable answer."""


class ModelUnreachable(ModelError):
    """The server is down, refused the request, broke off or took too long."""


class ModelAnswerBroken(ModelError):
    """The server answered, but the answer is empty, cut short or of the wrong shape."""
