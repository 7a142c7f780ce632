"""A player that comes by WebSocket, as a browser would, with the example client's Noise."""
import socket
import ssl
import subprocess
import sys
from types import SimpleNamespace

from harness import PATIENCE, ROOT, need

sys.path.insert(0, str(ROOT / "docs/examples"))
client = need("client")

# The example in RFC 6455.
KEY, ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10


def make_certificate(folder, name="IP:127.0.0.1"):
    files = folder / "certificate.pem", folder / "key.pem"
    words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=sortie".split()
    words += ["-addext", f"subjectAltName={name}", "-out", files[0], "-keyout", files[1]]
    subprocess.run(["openssl", *words], check=True, capture_output=True)
    return files


def serve_web(case, *arguments, web="127.0.0.1:0", **env):
    server = case.serve("--web", web, *arguments, **env)
    return read_web_line(case, server)


def read_web_line(case, server):
    line = server.stdout.readline()
    case.assertRegex(line, r"^web at https?://\S+:\d+/#[0-9a-f]{64}\n$", server.errors())
    server.link = line.split()[-1]
    server.web_port = int(server.link.split(":")[-1].split("/")[0])
    return server


def frame(kind, body):
    size = bytes([0x80 | len(body)]) if len(body) < 126 else b"\xfe" + len(body).to_bytes(2, "big")
    return bytes([0x80 | kind]) + size + bytes(4) + body


class WebPlayer(client.Connection):
    def __init__(self, case, port, host="127.0.0.1", certificate=None, **headers):
        super().__init__(PATIENCE)
        self.socket = case.enterContext(socket.create_connection((host, port), PATIENCE))
        if certificate:
            trust = ssl.create_default_context(cafile=certificate)
            self.socket = case.enterContext(trust.wrap_socket(self.socket, server_hostname=host))
        headers = {
            "Host": f"game:{port}", "Upgrade": "websocket", "Connection": "keep-alive, Upgrade",
            "Sec_WebSocket_Key": KEY, "Sec_WebSocket_Version": 13, **headers,
        }
        lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items()]
        self.socket.sendall(f"GET /play HTTP/1.1\r\n{''.join(lines)}\r\n".encode())
        self.file = case.enterContext(self.socket.makefile("rb"))
        self.status = int(self.file.readline().split()[1])
        self.head = b"".join(iter(self.file.readline, b"\r\n")).decode()
        self.notice = ""

    def send_packet(self, packet, channel=0):
        self.socket.sendall(frame(BINARY, bytes([channel]) + packet))

    def _wait_for(self, _):
        while len(start := self.file.read(2)) == 2:
            kind, size = start[0] & 15, start[1]
            body = self.file.read(size if size < 126 else int.from_bytes(self.file.read(2), "big"))
            if kind == BINARY:
                return SimpleNamespace(channelID=body[0], packet=SimpleNamespace(data=body[1:]))
            if kind == TEXT:
                self.notice = body.decode()
            elif kind == PING:
                self.socket.sendall(frame(PONG, body))
        raise client.Disconnected("the connection was lost")

    def expect(self, *kinds):
        while (message := self.receive())[0] not in kinds:
            if message[0] == client.MAP:
                self.send([client.READY, message[1]])
        return message

    def join(self, name):
        """Returns its first snapshot, or the goodbye."""
        self.handshake()
        self.send([client.HELLO, client.VERSION, name])
        return self.expect(client.SNAPSHOT, client.GOODBYE)
