"""How one server is set up, and the limits that it keeps."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Limits:
    """Stated in docs/http.md. Those for one address are lifted by `--no-rate-limit`."""

    body_bytes: int = 64_000
    upload_bytes: int = 1_000_000
    carried_bytes: int = 20_000_000
    header_bytes: int = 64_000
    request_seconds: float = 30
    nesting: int = 20
    tables: int = 5_000
    connections: int = 15_000
    sockets: int = 5_000
    sockets_per_table: int = 64
    sockets_per_address: int = 128
    requests_per_second: float = 50
    request_burst: int = 500
    new_tables_per_minute: float = 12
    new_table_burst: int = 60
    new_players_per_minute: float = 12
    new_player_burst: int = 200
    wrong_codes_per_minute: float = 30
    wrong_code_burst: int = 100
    unsent_messages: int = 64


@dataclass(frozen=True)
class Patience:
    """How many seconds the server waits before it acts by itself."""

    idle_table: float = 300
    absent_host: float = 60
    thinking_bot: float = 5
    failed_write: float = 2
    hand_over_link: float = 600


@dataclass(frozen=True)
class Settings:
    data: Path
    local_only: bool = True
    public_url: str | None = None
    """Where other devices reach this server: its address on the home network, or a proxy's."""
    rate_limit: bool = True
    limits: Limits = field(default_factory=Limits)
    patience: Patience = field(default_factory=Patience)
    keep_days: int | None = None
    """Delete a table once nobody has played at it for this long. Without it, all are kept."""
    one_device: bool = False
    """No other device can reach this site, so its pages leave out what needs several."""
