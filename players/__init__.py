"""Who is calling: players, guests, tokens and idempotency keys."""
