"""What rules are built from: events, the structures that a rule can declare, and combinations."""
