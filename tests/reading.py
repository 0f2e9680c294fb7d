"""Reading a line with the installed games."""

from paravent.lines import plain, request
from paravent.systems import INSTALLED


def read_request(body, at=0, **setting):
    return request.read_request(body, at, request.Setting(INSTALLED, **setting))


def read_plain(reader, variable=None):
    return plain.read_plain(reader, INSTALLED, variable)
