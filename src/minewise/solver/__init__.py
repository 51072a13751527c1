"""What a position proves, why, and the exact odds. Nothing here sees a layout."""
