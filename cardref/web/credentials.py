"""The certificate and the pairing secret. Both are kept, so that a phone is asked only once."""

import contextlib
import re
import secrets
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import Final

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_VALID: Final = timedelta(days=397)  # within the strictest of Apple's limits
_RENEW: Final = timedelta(days=14)


def pairing_secret(folder: Path) -> str:
    with contextlib.suppress(FileNotFoundError, ValueError):
        if re.fullmatch(r"[\w-]{22}", secret := (folder / "secret").read_text("ascii")):
            return secret
    secret = secrets.token_urlsafe(16)
    _write_privately(folder / "secret", secret.encode())
    return secret


def forget_secret(folder: Path) -> None:
    (folder / "secret").unlink(missing_ok=True)


def certificate(folder: Path, addresses: Sequence[str]) -> Path:
    """A file with a key and its self-signed certificate. It can vouch for no other site."""
    path, now = folder / "certificate.pem", datetime.now(UTC)
    names = [x509.IPAddress(ip_address(address)) for address in addresses]
    with contextlib.suppress(FileNotFoundError, ValueError, x509.ExtensionNotFound):
        serialization.load_pem_private_key(path.read_bytes(), None)
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        covered = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(names) <= set(covered) and kept.not_valid_before_utc < now < kept.not_valid_after_utc - _RENEW:
            return path
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "cardref")])
    start = now - timedelta(days=1)  # the phone's clock may be behind
    made = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, start + _VALID
        )
        # Safari goes by the alternative names alone, and wants the purpose stated.
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    _write_privately(path, private + made.public_bytes(pem))
    return path


def _write_privately(path: Path, content: bytes) -> None:
    """A temporary file is its owner's alone from the start."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)
