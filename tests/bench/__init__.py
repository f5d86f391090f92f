"""Vitrine's benchmark. `./run bench --help` lists its parts."""
