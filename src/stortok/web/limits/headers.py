"""uvicorn's quick HTTP parser, with the limit on headers that it lacks."""

from typing import Final

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_HEADER_BYTES: Final = 65_536


class BoundedHttp(HttpToolsProtocol):
    _pending = 0
    """Bytes that the parser holds: headers, or the trailers of a chunked body."""

    def data_received(self, data: bytes) -> None:
        self._pending += len(data)
        super().data_received(data)
        if self._pending > _HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The headers are longer than {_HEADER_BYTES} bytes.")

    def on_body(self, body: bytes) -> None:
        self._pending = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._pending = 0
        super().on_message_complete()
