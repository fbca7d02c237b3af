"""Contacts and earlier conversations from other programs."""
