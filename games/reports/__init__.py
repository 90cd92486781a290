"""Results that members send in themselves, and confirm for one another."""
