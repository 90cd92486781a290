"""One narrator, for the API, the admin and /play/. Text is made on reading, and never stored."""
