"""Sliding, contacts and the hole: one shot from its start until every disc rests."""
