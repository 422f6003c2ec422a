"""Everything that the app draws as SVG: icons, charts, and the pictures that players share."""
