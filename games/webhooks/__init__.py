"""Webhooks: an endpoint follows the logs of matches and leagues, and the job process sends them."""
