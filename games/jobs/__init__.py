"""The work that no request waits for: jobs, which procrastinate queues, and sweeps."""
