"""Weapons and damage."""
