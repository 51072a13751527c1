"""Lays boards: ordinary ones, those that need no guess, and those that forgive one."""
