"""What a power cut does to NATS: the ends of its files never reached the disk."""

import os


def synced_sizes(store):
    return {path: path.stat().st_size for path in _blocks(store)}


def cut_to(store, sizes, torn=0):
    """With NATS stopped. `torn` bytes of the first lost record stay, as do the other files."""
    for path in _blocks(store):
        os.truncate(path, min(sizes.get(path, 0) + torn, path.stat().st_size))


def _blocks(store):
    return (store / "nats").rglob("*.blk")
