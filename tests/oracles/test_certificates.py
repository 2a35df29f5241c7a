"""`lexcat fetch` behind a proxy's certificate, against Python's TLS server on loopback."""

import http.server
import ssl
import threading

NEW_KEY = "openssl req -x509 -newkey rsa:2048 -nodes -days 2"


class NoRulings(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        page = b"<feed><subtitle>Aantal gevonden ECLI's: 0</subtitle></feed>"
        self.send_response(200)
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page)


def test_a_certificate_counts_once_the_system_trusts_it(lab):
    lab.run(f"{NEW_KEY} -subj /CN=proxy -keyout proxy.key -out proxy.pem")
    lab.run(
        f"{NEW_KEY} -subj /CN=service -keyout service.key -out service.pem"
        " -CA proxy.pem -CAkey proxy.key"
        " -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1"
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(lab.folder / "service.pem", lab.folder / "service.key")
    with http.server.HTTPServer(("127.0.0.1", 0), NoRulings) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        service = f"https://127.0.0.1:{server.server_port}"
        fetch = f"lexcat fetch --service {service} --from 2021-01-01 -o rulings 2>&1"
        refusal = lab.run(f"! {fetch}")
        assert "SSL_CERT_FILE" in refusal and "trying again" not in refusal
        assert "of 0 rulings" in lab.run(f"SSL_CERT_FILE=proxy.pem {fetch}")
        server.shutdown()
