"""The admin, one module a screen. `site.SCREENS` lists them."""
