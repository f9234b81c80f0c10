"""Plans the changes of an install or an uninstall, and applies them."""
